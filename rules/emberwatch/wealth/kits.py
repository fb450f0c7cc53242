"""The dice that kits and tools offer on the skills that they help."""

from collections.abc import Iterator, Mapping, Sequence

from rules.emberwatch.character import Character
from rules.emberwatch.definitions import read_data
from rules.emberwatch.modifiers import Bonus, Modifier
from rules.emberwatch.wealth.carrying import uses_left
from rules.emberwatch.wealth.items import CarriedItem
from rules.frozen import frozen

_kits = read_data("kits")
# Each kit's and tool's modifiers, by item key. They are kept off the items, so that old copies get them too.
KIT_MODIFIERS: Mapping[str, tuple[Modifier, ...]] = frozen(
    {
        key: tuple(
            Modifier(stat="skill_dice", amount=_kits["dice"], target=skill, when=when) for skill, when in row.items()
        )
        for key, row in _kits["skills"].items()
    }
)


def _usable_kits(character: Character) -> list[CarriedItem]:
    """One of each kit and tool that the character can use now."""
    usable = (each for each in reversed(character.items) if uses_left(each) or not each.item.uses)
    return list({each.item.key: each for each in usable if each.item.key in KIT_MODIFIERS}.values())


def kit_bonuses(character: Character) -> Iterator[Bonus]:
    for carried in _usable_kits(character):
        yield from (Bonus(carried.name, modifier) for modifier in KIT_MODIFIERS[carried.item.key])


def kits_spent_on(character: Character, bonuses: Sequence[Bonus]) -> list[CarriedItem]:
    """The kits that lose a use when these bonuses are rolled. Tools are not used up."""
    return [
        carried
        for carried in _usable_kits(character)
        if carried.item.uses and any(Bonus(carried.name, each) in bonuses for each in KIT_MODIFIERS[carried.item.key])
    ]
