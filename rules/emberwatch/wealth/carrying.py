"""Where gear is carried: two hands, one suit of armor and a pack."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rules.emberwatch.character import Character
from rules.emberwatch.wealth.items import CarriedItem, Item, Kind, Place
from rules.frozen import frozen
from rules.values import Refusal, Whole

HANDS = 2
MAX_ITEMS = 200

ItemId = Annotated[Whole, Field(ge=1, le=10**7)]

# Where each kind of item can be carried, besides the pack. Kits and tools work from the pack.
PLACES: Mapping[Kind, tuple[Place, ...]] = frozen(
    {
        "weapon": ("hand",),
        "shield": ("hand",),
        "armor": ("worn",),
        "kit": (),
        "tool": (),
        "magic": ("worn", "hand"),
        "personal": ("worn", "hand"),
    }
)


def carried_by(character: Character, number: int) -> CarriedItem | None:
    return next((carried for carried in character.items if carried.id == number), None)


def missing_item(character: Character) -> Refusal:
    return Refusal("item_not_carried", f"{character.name} does not carry that item.")


def with_item(character: Character, changed: CarriedItem) -> Character:
    return character.but(items=tuple(changed if each.id == changed.id else each for each in character.items))


def next_id(character: Character) -> int:
    """Return an id for a new item or Asset. None is used twice, so that undoing a loss never makes two alike."""
    held = [carried.id for carried in character.items] + [asset.id for asset in character.assets]
    return max([character.last_id, *held]) + 1


def check_room(character: Character) -> Refusal | None:
    if len(character.items) >= MAX_ITEMS:
        return Refusal("pack_full", f"A character can carry {MAX_ITEMS} items. Remove one to make room.")
    return None


def has_room_for(character: Character, number: int) -> bool:
    return not check_room(character) and not carried_by(character, number)


def gaining(character: Character, carried: CarriedItem) -> Character:
    return character.but(items=(*character.items, carried.but(place="stowed")))


def losing(character: Character, number: int) -> Character:
    items = tuple(carried for carried in character.items if carried.id != number)
    return character.but(items=items, last_id=max(character.last_id, number))


def hands_for(item: Item) -> int:
    return HANDS if "2h" in item.tags else 1


def displaced(character: Character, carried: CarriedItem, place: Place) -> list[CarriedItem]:
    """List the items that must be stowed to put this one in `place`.

    With both hands full, a weapon takes a weapon's place and leaves the shield.
    """
    kind = carried.item.kind
    there = [each for each in character.items if each.place == place != "stowed" and each.id != carried.id]
    leaving = [each for each in there if each.item.kind == kind and kind in ("shield", "armor")]
    if place == "hand":
        staying = sorted((each for each in there if each not in leaving), key=lambda each: each.item.kind == kind)
        while sum(hands_for(each.item) for each in (*staying, carried)) > HANDS:
            leaving.append(staying.pop())
    return leaving


def placed(character: Character, carried: CarriedItem, place: Place) -> Character:
    for other in displaced(character, carried, place):
        character = with_item(character, other.but(place="stowed"))
    return with_item(character, carried.but(place=place))


def uses_left(carried: CarriedItem) -> int:
    return max(0, carried.item.uses - carried.uses_spent)
