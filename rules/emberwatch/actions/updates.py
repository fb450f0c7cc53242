"""Swapping a character's own copy of a Talent or an item for the version now on offer."""

from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.gear import ItemAction, ItemChange
from rules.emberwatch.book import Book
from rules.emberwatch.character import Character
from rules.emberwatch.growth.differences import differences
from rules.emberwatch.table import Table
from rules.emberwatch.talents.talent import TakenTalent, Talent, check_choice
from rules.emberwatch.wealth.carrying import with_item
from rules.emberwatch.wealth.items import CarriedItem, Item
from rules.values import Line, Name, Refusal


def talent_update(held: Talent, book: Book) -> Talent | None:
    offered = book.talents.get(held.key)
    return offered if offered and differences(held, offered) else None


def item_update(held: Item, book: Book) -> Item | None:
    offered = book.items.get(held.key)
    if offered is None or held.source == offered.source == "book":
        return None
    # What the library leaves open is the player's to set, and is no difference.
    if offered.is_focus and offered.magic_rating is None:
        offered = offered.but(magic_rating=held.magic_rating)
    if "magical" in offered.tags and offered.damage_type is None:
        offered = offered.but(damage_type=held.damage_type)
    return offered if differences(held, offered) else None


def needs_new_choice(taken: TakenTalent, offered: Talent) -> bool:
    return bool(offered.choice) and taken.choice not in offered.choices


class TalentUpdated(Change):
    type: Literal["talent_updated"] = "talent_updated"
    kind = "talent"
    talent: Talent
    # The new choice for each copy whose own no longer fits.
    choice: Line | None = None

    @property
    def label(self) -> str:
        return f"Updated the Talent {self.talent.name}"

    def stands(self, character: Character) -> bool:
        return any(taken.talent.key == self.talent.key for taken in character.talents)

    def apply(self, character: Character) -> Character:
        return character.but(talents=tuple(map(self._updated, character.talents)))

    def _updated(self, taken: TakenTalent) -> TakenTalent:
        if taken.talent.key != self.talent.key:
            return taken
        return taken.but(
            talent=self.talent, choice=taken.choice if taken.choice in self.talent.choices else self.choice
        )


class UpdateTalent(Action):
    type: Literal["update_talent"] = "update_talent"
    talent: Name
    choice: Line | None = None

    def decide(self, character: Character, table: Table) -> TalentUpdated | Refusal:
        copies = [taken for taken in character.talents if taken.talent.key == self.talent]
        if not copies:
            return Refusal("talent_not_held", f"{character.name} does not have that Talent.")
        offered = next(filter(None, (talent_update(taken.talent, table.book) for taken in copies)), None)
        if offered is None:
            return Refusal("no_update", f"There is no newer version of {copies[0].talent.name}.")
        if any(needs_new_choice(taken, offered) for taken in copies):
            return check_choice(offered, self.choice) or TalentUpdated(talent=offered, choice=self.choice)
        return TalentUpdated(talent=offered)


class ItemUpdated(ItemChange):
    type: Literal["item_updated"] = "item_updated"
    item: Item

    @property
    def label(self) -> str:
        return f"Updated the item {self.name}"

    def done_with(self, character: Character, carried: CarriedItem) -> Character:
        old, new = carried.item, self.item
        # Otherwise a sword that became two-handed could stay in hand beside a shield.
        held_alike = old.kind == new.kind and ("2h" in old.tags or "2h" not in new.tags)
        # Only what was already known stays known, wherever the new version has put it.
        known = {secret.text for secret in old.hidden[: carried.identified]}
        hidden = tuple(sorted(new.hidden, key=lambda secret: secret.text not in known))
        updated = carried.but(
            item=new.but(hidden=hidden),
            place=carried.place if held_alike else "stowed",
            uses_spent=min(carried.uses_spent, new.uses),
            identified=sum(secret.text in known for secret in hidden),
        )
        return with_item(character, updated)


class UpdateItem(ItemAction):
    type: Literal["update_item"] = "update_item"

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> ItemUpdated | Refusal:
        if offered := item_update(carried.item, table.book):
            return ItemUpdated(id=carried.id, name=carried.name, item=offered)
        return Refusal("no_update", f"There is no newer version of {carried.name}.")
