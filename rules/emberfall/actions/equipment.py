"""Actions that equip and unequip members, and set an item's price."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.actions.base import Order, Ordered
from rules.emberfall.actions.trade import Price
from rules.emberfall.creation import hands_problem
from rules.emberfall.definitions import Id, Key, look_up
from rules.emberfall.gear import GEAR, SLOTS, Item, Slot
from rules.emberfall.party import Party
from rules.values import Dice, Refused, refuse


class PackOrder(Order):
    def resolve(self, party: Party, dice: Dice) -> "Repacked":
        return Repacked.model_validate({"order": self, "text": self.describe(party)})


class Equip(PackOrder):
    """Equip a member with an item from the pack. What the member had in that place goes into the pack."""

    type: Literal["equip"] = "equip"
    member: Id
    item: Key

    def check(self, party: Party) -> None:
        party.require_peace("change gear")
        if (item := party.packed(self.item)).kind not in SLOTS:
            refuse("not_gear", f"{item.name} cannot be worn or wielded.")
        hero = party.member(self.member).but(**{item.kind: item})
        if problem := hands_problem(hero.weapon, hero.shield):
            raise Refused(problem)

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} takes up {party.packed(self.item).name}"

    def carry_out(self, party: Party) -> Party:
        hero, item = party.member(self.member), party.packed(self.item)
        party = party.with_item(item, -1).with_member(hero.but(**{item.kind: item}))
        return party.with_item(old) if (old := getattr(hero, item.kind)) else party


class Unequip(PackOrder):
    type: Literal["unequip"] = "unequip"
    member: Id
    slot: Slot

    def held(self, party: Party) -> Item:
        hero = party.member(self.member)
        item: Item | None = getattr(hero, self.slot)
        return item or refuse("empty", f"{hero.name} has no {self.slot} to put away.")

    def check(self, party: Party) -> None:
        party.require_peace("change gear")
        self.held(party)

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} puts {self.held(party).name} in the pack"

    def carry_out(self, party: Party) -> Party:
        return party.with_item(self.held(party)).with_member(party.member(self.member).but(**{self.slot: None}))


class SetPrice(PackOrder):
    type: Literal["set_price"] = "set_price"
    item: Key
    price: Price

    def check(self, party: Party) -> None:
        if (item := look_up(GEAR, self.item, "item")).printed:
            refuse("printed", f"The book fixes the price of the {item.name} at {item.price} gold.")

    def describe(self, party: Party) -> str:
        return f"{GEAR[self.item].name} is now worth {self.price} gold"

    def carry_out(self, party: Party) -> Party:
        return party.but(prices={**party.prices, self.item: self.price})


class Repacked(Ordered):
    type: Literal["repacked"] = "repacked"
    kind = "trade"
    order: Annotated[Equip | Unequip | SetPrice, Field(discriminator="type")]
