"""Resources: the roll to acquire something, forcing a failed one, and the GM's changes of rank."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.assets import asset_of, missing_asset, without_assets
from rules.emberwatch.actions.bodily import DicedChange
from rules.emberwatch.actions.getting import ItemGained, offered_item, one_off, personal_item
from rules.emberwatch.character import Character
from rules.emberwatch.definitions import PLAY, InstinctKey
from rules.emberwatch.dice.circumstances import Advantage, ToggleKeys
from rules.emberwatch.dice.pools import ASSISTANCE, MAX_ADVANTAGE, Faces, Total, net_advantage
from rules.emberwatch.dice.roll_plans import Prepared, RollPlan, prepare
from rules.emberwatch.dice.rolling import make_roll
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.table import Table
from rules.emberwatch.wealth.assets import Asset
from rules.emberwatch.wealth.carrying import ItemId, check_room, gaining, has_room_for, next_id
from rules.emberwatch.wealth.items import CarriedItem, Count, Item
from rules.values import Line, Refusal, Whole
from rules.words import joined

ASSET_DICE = 2
# What the GM may let each burned Asset give.
ASSET_GRADES = tuple(ASSISTANCE)
MOST_BURNED = 10

Rank = Annotated[Whole, Field(ge=0, le=PLAY.max_resources)]


def acquiring(item: Item) -> str:
    """The label of the Resources roll for an item."""
    return f"Acquiring {item.name}"[:200]


class Bid(NamedTuple):
    item: Item
    cost: int
    burned: tuple[Asset, ...]
    prepared: Prepared


class ResourcesRolled(DicedChange):
    type: Literal["resources_rolled"] = "resources_rolled"
    kind = "wealth"
    id: ItemId
    item: Item
    cost: Count
    total: Total
    burned: Annotated[tuple[Asset, ...], Field(max_length=MOST_BURNED)] = ()

    @property
    def succeeded(self) -> bool:
        return self.total >= self.cost

    @property
    def label(self) -> str:
        outcome = f"{'Acquired' if self.succeeded else 'Failed to acquire'} {self.item.name}"
        burned = f", burning {joined(asset.name for asset in self.burned)}" if self.burned else ""
        return f"{outcome}: rolled {self.total} against Cost {self.cost}{burned}"

    def stands(self, character: Character) -> bool:
        return has_room_for(character, self.id) and all(asset_of(character, asset.id) for asset in self.burned)

    def apply(self, character: Character) -> Character:
        character = without_assets(character, (asset.id for asset in self.burned))
        if not self.succeeded:
            return character.but(out_of_reach=self.item)
        return gaining(character.but(out_of_reach=None), CarriedItem(id=self.id, item=self.item))


class Acquire(Action):
    """Roll Resources to acquire gear on offer by its key, a one-off item, or anything else by its name and Cost."""

    type: Literal["acquire"] = "acquire"
    item: Line = ""
    custom: Item | None = None
    name: Line = ""
    cost: Count | None = None
    instinct: InstinctKey
    burn: Annotated[tuple[ItemId, ...], Field(max_length=MOST_BURNED)] = ()
    # The dice that each burned Asset adds, if the GM says that it is worth more than usual.
    asset_dice: Annotated[Whole, Field(ge=ASSET_DICE, le=MAX_ADVANTAGE)] = ASSET_DICE
    advantage: Advantage = 0
    toggles: ToggleKeys = ()
    faces: Faces = ()

    def wanted(self, table: Table) -> Item | Refusal:
        if self.item:
            return offered_item(table, self.item)
        if self.custom:
            return one_off(self.custom, table)
        if self.name and self.cost:
            return personal_item(self.name).but(cost=self.cost)
        return Refusal("missing", "Choose an item, or give the name and the Cost of what is wanted.")

    def bid(self, character: Character, table: Table) -> Bid | Refusal:
        item = check_room(character) or self.wanted(table)
        if isinstance(item, Refusal):
            return item
        # An item with no Cost of its own takes whatever the GM names.
        cost, top = self.cost or item.cost, (item.max_cost or item.cost or self.cost)
        if not top:
            return Refusal("no_cost", f"{item.name} has no Cost. Ask the GM for one, and give it.")
        if not item.cost <= cost <= top:
            span = f"{item.cost} to {top}" if item.max_cost else top
            return Refusal("bad_cost", f"{item.name} has a Cost of {span}, not {cost}.")
        burned = tuple(asset for asset in character.assets if asset.id in self.burn)
        if len(burned) < len(set(self.burn)):
            return missing_asset(character)
        plan = RollPlan(
            kind="resources",
            label=acquiring(item),
            instinct=self.instinct,
            difficulty=cost,
            advantage=net_advantage(self.advantage, self.asset_dice * len(burned)),
            toggles=self.toggles,
        )
        prepared = prepare(Sheet(character, table.rules), plan)
        return prepared if isinstance(prepared, Refusal) else Bid(item, cost, burned, prepared)

    def decide(self, character: Character, table: Table) -> ResourcesRolled | Refusal:
        bid = self.bid(character, table)
        if isinstance(bid, Refusal):
            return bid
        record = make_roll(bid.prepared, self.faces, table.dice)
        if isinstance(record, Refusal):
            return record
        return ResourcesRolled(
            id=next_id(character),
            item=bid.item,
            cost=bid.cost,
            total=record.total,
            burned=bid.burned,
            records=(record.but(plan=None),),
        )


NOTHING_FAILED = Refusal("no_failed_roll", "There is no failed Resources roll waiting for a decision.")


class PurchaseForced(ItemGained):
    type: Literal["purchase_forced"] = "purchase_forced"  # type: ignore[assignment]
    kind = "wealth"

    @property
    def label(self) -> str:
        return f"Gave up a rank of Resources for {self.item.name}"

    def stands(self, character: Character) -> bool:
        return super().stands(character) and character.resources > 0 and character.out_of_reach == self.item

    def apply(self, character: Character) -> Character:
        return super().apply(character).but(resources=character.resources - 1, out_of_reach=None)


class ForcePurchase(Action):
    type: Literal["force_purchase"] = "force_purchase"

    def decide(self, character: Character, table: Table) -> PurchaseForced | Refusal:
        if character.out_of_reach is None:
            return NOTHING_FAILED
        if not character.resources:
            return Refusal("broke", "At Resources 0 there is no rank left to give up.")
        return check_room(character) or PurchaseForced(id=next_id(character), item=character.out_of_reach)


class WalkedAway(Change):
    type: Literal["walked_away"] = "walked_away"
    kind = "wealth"
    name: Line

    @property
    def label(self) -> str:
        return f"Walked away from {self.name}"

    def apply(self, character: Character) -> Character:
        return character.but(out_of_reach=None)


class WalkAway(Action):
    type: Literal["walk_away"] = "walk_away"

    def decide(self, character: Character, table: Table) -> WalkedAway | Refusal:
        return WalkedAway(name=character.out_of_reach.name) if character.out_of_reach else NOTHING_FAILED


class ResourcesSet(Change):
    type: Literal["resources_set"] = "resources_set"
    kind = "wealth"
    rank: Rank
    reason: Line = ""

    @property
    def label(self) -> str:
        return f"Resources are now {self.rank}" + f": {self.reason}" * bool(self.reason)

    def apply(self, character: Character) -> Character:
        return character.but(resources=self.rank)


class SetResources(Action):
    type: Literal["set_resources"] = "set_resources"
    who = "gm"
    rank: Rank
    reason: Line = ""

    def decide(self, character: Character, table: Table) -> ResourcesSet | Refusal:
        if self.rank == character.resources:
            return Refusal("unchanged", f"{character.name}’s Resources are already {self.rank}.")
        return ResourcesSet(rank=self.rank, reason=self.reason)
