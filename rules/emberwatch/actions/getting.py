"""Actions that give gear with no roll: a keepsake, a one-off item or the GM's grant."""

from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.gear import ItemAction
from rules.emberwatch.actions.updates import ItemUpdated
from rules.emberwatch.character import Character
from rules.emberwatch.table import Table
from rules.emberwatch.wealth.carrying import ItemId, check_room, gaining, has_room_for, next_id
from rules.emberwatch.wealth.items import CarriedItem, Item
from rules.values import Name, Refusal

ONE_OFF = "one-off:"
SECRETS_ARE_THE_GMS = Refusal("gm_only", "Only the GM can give an item hidden properties.")


def offered_item(table: Table, key: str) -> Item | Refusal:
    return table.book.items.get(key) or Refusal("unknown_gear", f"There is no gear called “{key}” at this table.")


def personal_item(name: str) -> Item:
    return Item(key="personal", name=name, kind="personal")


def one_off(item: Item, table: Table) -> Item | Refusal:
    """Turn a typed item into a one-off.

    Its key and source are overwritten, or it could pass for an item of the book's.
    """
    if item.hidden and not table.as_gm:
        return SECRETS_ARE_THE_GMS
    return item.but(key=(ONE_OFF + item.key.removeprefix(ONE_OFF))[:200], source="homebrew")


class ItemGained(Change):
    type: Literal["item_gained"] = "item_gained"
    kind = "gear"
    id: ItemId
    item: Item

    @property
    def label(self) -> str:
        return f"Gained {self.item.name}"

    def stands(self, character: Character) -> bool:
        return has_room_for(character, self.id)

    def apply(self, character: Character) -> Character:
        return gaining(character, CarriedItem(id=self.id, item=self.item))


def _gain(character: Character, item: Item | Refusal) -> ItemGained | Refusal:
    return item if isinstance(item, Refusal) else check_room(character) or ItemGained(id=next_id(character), item=item)


class AddPersonalItem(Action):
    type: Literal["add_personal_item"] = "add_personal_item"
    name: Name

    def decide(self, character: Character, table: Table) -> ItemGained | Refusal:
        return _gain(character, personal_item(self.name))


class AddCustomItem(Action):
    type: Literal["add_custom_item"] = "add_custom_item"
    custom: Item

    def decide(self, character: Character, table: Table) -> ItemGained | Refusal:
        return _gain(character, one_off(self.custom, table))


class GrantItem(Action):
    type: Literal["grant_item"] = "grant_item"
    who = "gm"
    # Its key in the book or a library.
    item: Name

    def decide(self, character: Character, table: Table) -> ItemGained | Refusal:
        return _gain(character, offered_item(table, self.item))


class ReworkItem(ItemAction):
    """Gives a one-off item new numbers. A player's edit leaves its hidden properties as they are."""

    type: Literal["rework_item"] = "rework_item"
    custom: Item

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> ItemUpdated | Refusal:
        if not carried.item.key.startswith(ONE_OFF):
            return Refusal("not_one_off", f"{carried.name} is not a one-off item, so its numbers are not set here.")
        item = one_off(self.custom, table)
        if isinstance(item, Refusal):
            return item
        hidden = item.hidden if table.as_gm else carried.item.hidden
        return ItemUpdated(id=carried.id, name=item.name, item=item.but(key=carried.item.key, hidden=hidden))
