"""Actions for merchants, buying, selling and loot."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall import market
from rules.emberfall.actions.base import PartyAction, PartyChange
from rules.emberfall.actions.outcomes import Outcome
from rules.emberfall.d20 import throw, total
from rules.emberfall.definitions import Key, look_up, own_key
from rules.emberfall.gear import GEAR, Item
from rules.emberfall.party import MAX_ROWS, Drift, Merchant, Party, Trade
from rules.emberfall.scene import Scene
from rules.values import Dice, Line, Whole, refuse

Count = Annotated[Whole, Field(ge=1, le=99)]
Price = Annotated[Whole, Field(ge=0, le=100_000)]
MAX_OF_A_KIND = 999


class Traded(PartyChange):
    """A trade: items into the pack or, with a negative count, out of it; and gold likewise."""

    type: Literal["traded"] = "traded"
    kind = "trade"
    item: Item
    count: Annotated[Whole, Field(ge=-99, le=99)]
    gold: Annotated[Whole, Field(ge=-(10**8), le=10**8)] = 0

    @property
    def promise(self) -> str:
        return f"{abs(self.gold)} gold"

    def check(self, party: Party) -> None:
        item = self.item
        party.require_gold(-self.gold)
        if self.count < 0:
            party.packed(item.key, -self.count)
        elif item.legendary and any(other.key == item.key for other in party.legendary_gear):
            refuse("one_of_a_kind", f"{item.name} is one of a kind, and the party has it.")
        elif party.count(item.key) + self.count > MAX_OF_A_KIND or (
            len(party.pack) >= MAX_ROWS and not party.count(item.key)
        ):
            refuse("pack_full", f"The pack holds {MAX_ROWS} kinds of thing, and {MAX_OF_A_KIND} of each.")

    def apply(self, party: Party, /) -> Party:
        party = party.but(gold=party.gold + self.gold)
        return party if self.item.kind == "service" else party.with_item(self.item, self.count)


class Dealing(PartyAction):
    def deal(self, party: Party) -> Traded:
        raise NotImplementedError

    def check(self, party: Party) -> None:
        self.deal(party).check(party)

    def resolve(self, party: Party, dice: Dice) -> Traded:
        return self.deal(party)


def counted(item: Item, count: int) -> str:
    return item.name if count == 1 else f"{count} × {item.name}"


class Buy(Dealing):
    type: Literal["buy"] = "buy"
    item: Key
    count: Count = 1

    def deal(self, party: Party) -> Traded:
        party.require_peace("shop")
        item = look_up(GEAR, self.item, "item")
        trade, kinds = market.TRADES[party.merchant.trade]
        if item.kind not in kinds:
            refuse("not_stocked", f"The {trade.lower()} has no {item.name} for sale.")
        price = market.asking_price(party, item) * self.count
        return Traded(
            text=f"Bought {counted(item, self.count)} for {price} gold", item=item, count=self.count, gold=-price
        )


class Sell(Dealing):
    type: Literal["sell"] = "sell"
    item: Key
    count: Count = 1

    def deal(self, party: Party) -> Traded:
        party.require_peace("shop")
        item = party.packed(self.item, self.count)
        if item.legendary:
            refuse("priceless", f"No merchant can put a price on {item.name}.")
        price = market.offer(party, item) * self.count
        return Traded(
            text=f"Sold {counted(item, self.count)} for {price} gold", item=item, count=-self.count, gold=price
        )


class Drop(Dealing):
    type: Literal["drop"] = "drop"
    item: Key
    count: Count = 1

    def deal(self, party: Party) -> Traded:
        item = party.packed(self.item, self.count)
        return Traded(text=f"Parted with {counted(item, self.count)}", item=item, count=-self.count)


class Loot(Dealing):
    """Add loot to the pack: an `item` from the book, or anything else by `name` and `value`."""

    type: Literal["loot"] = "loot"
    item: Key | None = None
    name: Line = ""
    value: Price = 0
    count: Count = 1

    def deal(self, party: Party) -> Traded:
        carried = {key: item for key, item in GEAR.items() if item.kind != "service"}
        if self.item:
            item = look_up(carried, self.item, "item")
        elif self.name:
            goods = Item(key=own_key(f"{self.name} {self.value}"), name=self.name, kind="goods", price=self.value)
            item = next((item for item in carried.values() if item.name.casefold() == self.name.casefold()), goods)
        else:
            refuse("nothing", "Name the thing that was found.")
        return Traded(text=f"Found {counted(item, self.count)}", item=item, count=self.count)


class MerchantMet(Outcome):
    type: Literal["merchant_met"] = "merchant_met"
    kind = "trade"
    merchant: Merchant

    def apply(self, party: Party, /) -> Party:
        return (super().apply(party) if self.lines else party).but(merchant=self.merchant)


class VisitMerchant(PartyAction):
    type: Literal["visit_merchant"] = "visit_merchant"
    trade: Trade = "market"
    fence: bool = False
    drift: Drift = 0
    roll_mood: bool = False

    def resolve(self, party: Party, dice: Dice) -> MerchantMet:
        scene, drift = Scene(party, dice), self.drift
        if self.roll_mood:
            thrown = throw(dice, market.MOOD_DICE, market.MOOD_DIE)
            mood = (total(thrown) - market.USUAL_MOOD) * market.MOOD_PER_PIP
            drift = max(-30, min(100, drift + mood))
            scene.say(f"The merchant’s mood moves prices by {mood:+}%.", thrown)
        who = market.TRADES[self.trade][0].lower() + ", with a fence" * self.fence
        merchant = Merchant(trade=self.trade, fence=self.fence, drift=drift)
        prices = f"prices {drift:+}%" if drift else "the usual prices"
        return MerchantMet.of(party, scene, f"At the {who}: {prices}", merchant=merchant)
