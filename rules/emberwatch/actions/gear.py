"""Actions on an item that a character carries."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.bodily import CountedChange
from rules.emberwatch.character import Character
from rules.emberwatch.combat.acting import check_can_act
from rules.emberwatch.combat.vitals import creature_of
from rules.emberwatch.definitions import DamageTypeKey
from rules.emberwatch.table import Table
from rules.emberwatch.wealth.carrying import (
    PLACES,
    ItemId,
    carried_by,
    displaced,
    losing,
    missing_item,
    placed,
    uses_left,
    with_item,
)
from rules.emberwatch.wealth.items import CarriedItem, Place
from rules.values import Line, Name, Prose, Refusal, Whole
from rules.words import counted, joined

Rating = Annotated[Whole, Field(ge=0, le=20)]
Uses = Annotated[Whole, Field(ge=1, le=99)]


class ItemChange(Change):
    """Base for a Change to a carried item. It is valid only while the item is carried."""

    kind = "gear"
    id: ItemId
    name: Name

    def stands(self, character: Character) -> bool:
        return carried_by(character, self.id) is not None

    def apply(self, character: Character) -> Character:
        carried = carried_by(character, self.id)
        return self.done_with(character, carried) if carried else character

    def done_with(self, character: Character, carried: CarriedItem) -> Character:
        raise NotImplementedError


class ItemAction(Action):
    # The id of the character's copy.
    item: ItemId

    def decide(self, character: Character, table: Table) -> Change | Refusal:
        carried = carried_by(character, self.item)
        return self.decide_for(character, carried, table) if carried else missing_item(character)

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> Change | Refusal:
        raise NotImplementedError


class ItemPlaced(CountedChange, ItemChange):
    type: Literal["item_placed"] = "item_placed"
    place: Place
    stowed: Annotated[tuple[Name, ...], Field(max_length=10)] = ()

    @property
    def label(self) -> str:
        done = {"hand": f"Took {self.name} in hand", "worn": f"Put on {self.name}", "stowed": f"Stowed {self.name}"}
        return done[self.place] + f", and stowed {joined(self.stowed)}" * bool(self.stowed)

    def done_with(self, character: Character, carried: CarriedItem) -> Character:
        return placed(character, carried, self.place if self.place in PLACES[carried.item.kind] else "stowed")


class PlaceItem(ItemAction):
    type: Literal["place_item"] = "place_item"
    place: Place

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> ItemPlaced | Refusal:
        if self.place not in ("stowed", *PLACES[carried.item.kind]):
            return Refusal("bad_place", f"{carried.name} cannot be {'worn' if self.place == 'worn' else 'wielded'}.")
        stowed = tuple(other.name for other in displaced(character, carried, self.place))[:10]
        moved = self.place != carried.place
        draws = moved and self.place == "hand" and carried.item.kind == "weapon"
        unable = check_can_act(creature_of(character), "draw a weapon") if draws else None
        return self.unless_waived(unable, may_waive=table.as_gm) or ItemPlaced(
            id=carried.id, name=carried.name, place=self.place, stowed=stowed, took_action=moved and table.tracked()
        )


class ItemEdited(ItemChange):
    type: Literal["item_edited"] = "item_edited"
    rename: Line | None = None
    note: Prose | None = None
    magic_rating: Rating | None = None
    damage_type: DamageTypeKey | None = None

    @property
    def label(self) -> str:
        return f"Renamed {self.name} to {self.rename}" if self.rename else f"Edited {self.name}"

    def done_with(self, character: Character, carried: CarriedItem) -> Character:
        item = carried.item.but(**self.model_dump(include={"magic_rating", "damage_type"}, exclude_none=True))
        label = carried.label if self.rename is None else self.rename
        note = carried.note if self.note is None else self.note
        return with_item(character, carried.but(item=item, label=label, note=note))


class EditItem(ItemAction):
    """Edit a carried item. What is left out stays as it is. An empty name goes back to the item's own."""

    type: Literal["edit_item"] = "edit_item"
    name: Line | None = None
    note: Prose | None = None
    magic_rating: Rating | None = None
    damage_type: DamageTypeKey | None = None

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> ItemEdited | Refusal:
        if self.magic_rating is not None and not carried.item.is_focus:
            return Refusal("not_a_focus", f"{carried.name} is not a focus, so it has no Magic Rating.")
        if self.damage_type and "magical" not in carried.item.tags:
            return Refusal("not_magical", f"{carried.name} is not Magical, so its damage type is fixed.")
        if self.damage_type == "physical":
            return Refusal("not_physical", f"{carried.name} is Magical, so its damage cannot be Physical.")
        rename = None if self.name in (carried.name, carried.label) else self.name
        rest = self.model_dump(include={"note", "magic_rating", "damage_type"})
        return ItemEdited(id=carried.id, name=carried.name, rename=rename, **rest)


class ItemUsed(CountedChange, ItemChange):
    type: Literal["item_used"] = "item_used"
    uses: Uses = 1
    purpose: Line = ""

    @property
    def label(self) -> str:
        return f"Used {self.name}" + f" {self.uses} times" * (self.uses > 1) + f": {self.purpose}" * bool(self.purpose)

    def done_with(self, character: Character, carried: CarriedItem) -> Character:
        return with_item(character, carried.but(uses_spent=min(carried.item.uses, carried.uses_spent + self.uses)))


class UseItem(ItemAction):
    """Spends a kit's use or a charge."""

    type: Literal["use_item"] = "use_item"
    uses: Uses = 1
    purpose: Line = ""

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> ItemUsed | Refusal:
        if not carried.item.uses:
            return Refusal("no_uses", f"{carried.name} has no uses or charges to count.")
        if self.uses > (left := uses_left(carried)):
            noun, remedy = ("use", "Restock") if carried.item.kind == "kit" else ("charge", "Recharge")
            return Refusal("used_up", f"{carried.name} has {counted(left, noun)} left. {remedy} it first.")
        return ItemUsed(
            id=carried.id, name=carried.name, uses=self.uses, purpose=self.purpose, took_action=table.tracked()
        )


class ItemRestocked(ItemChange):
    type: Literal["item_restocked"] = "item_restocked"

    @property
    def label(self) -> str:
        return f"Replenished {self.name}"

    def done_with(self, character: Character, carried: CarriedItem) -> Character:
        return with_item(character, carried.but(uses_spent=0))


class RestockItem(ItemAction):
    type: Literal["restock_item"] = "restock_item"

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> ItemRestocked | Refusal:
        if not carried.uses_spent:
            return Refusal("unchanged", f"Nothing has been spent from {carried.name}.")
        return ItemRestocked(id=carried.id, name=carried.name)


class WeaponLoaded(CountedChange, ItemChange):
    type: Literal["weapon_loaded"] = "weapon_loaded"
    loaded: bool

    @property
    def label(self) -> str:
        return f"{'Reloaded' if self.loaded else 'Fired'} {self.name}"

    def done_with(self, character: Character, carried: CarriedItem) -> Character:
        return with_item(character, carried.but(loaded=self.loaded))


class Reload(ItemAction):
    """Reload a weapon or, with `loaded` false, mark it as fired."""

    type: Literal["reload"] = "reload"
    loaded: bool = True

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> WeaponLoaded | Refusal:
        if "reload" not in carried.item.tags:
            return Refusal("no_reload", f"{carried.name} never needs reloading.")
        reloads = self.loaded and not carried.loaded
        unable = check_can_act(creature_of(character), "Reload") if reloads else None
        return self.unless_waived(unable, may_waive=table.as_gm) or WeaponLoaded(
            id=carried.id, name=carried.name, loaded=self.loaded, took_action=reloads and table.tracked()
        )


class ItemRemoved(ItemChange):
    type: Literal["item_removed"] = "item_removed"

    @property
    def label(self) -> str:
        return f"Parted with {self.name}"

    def done_with(self, character: Character, carried: CarriedItem) -> Character:
        return losing(character, carried.id)


class RemoveItem(ItemAction):
    type: Literal["remove_item"] = "remove_item"

    def decide_for(self, character: Character, carried: CarriedItem, table: Table) -> ItemRemoved:
        return ItemRemoved(id=carried.id, name=carried.name)
