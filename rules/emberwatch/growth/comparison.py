"""How one character's sheet differs between two moments."""

from collections import Counter

from rules.emberwatch.character import KEEP_TARGETS
from rules.emberwatch.definitions import DAMAGE_TYPES, INSTINCTS, SKILLS
from rules.emberwatch.growth.differences import Difference
from rules.emberwatch.sheet import Sheet

_NOT_GROWTH = (
    "Name",
    "Picks to make",
    "Status",
    "Damage taken",
    "Soak spent",
    "Resources",
    "Gear",
    "Asset",
    "Condition",
)


def compare(before: Sheet, after: Sheet) -> list[Difference]:
    """List the differences between two sheets. Something gained has no `before`, and something lost has no `after`."""
    old, new = _figures(before), _figures(after)
    found = [Difference(name, str(old[name]), str(new[name])) for name in old if old[name] != new[name]]
    had = _holdings(before)
    for name, has in _holdings(after).items():
        found += [Difference(name, "", gained) for gained in (has - had[name]).elements()]
        found += [Difference(name, lost, "") for lost in (had[name] - has).elements()]
    return found


def growth_between(before: Sheet, after: Sheet) -> list[Difference]:
    """List only the differences that levels, shifts and XP make, and none that come and go in play."""
    return [each for each in compare(before, after) if each.field not in _NOT_GROWTH]


def _figures(sheet: Sheet) -> dict[str, str | int]:
    character, resistances = sheet.character, sheet.resistances
    return {
        "Name": character.name,
        "Species": character.species,
        "Size": sheet.size.name,
        "Level": character.level,
        "XP earned": character.xp_earned,
        "XP to spend": character.xp_unspent,
        "Picks to make": character.pending.total,
        "Status": sheet.status + (", retired" if character.retired else ""),
        "Maximum HP": sheet.hp.maximum.total,
        "Damage taken": character.wounds.damage,
        "Maximum Soak": sheet.soak.maximum.total,
        "Soak spent": sheet.soak.maximum.total - sheet.soak.current,
        "Speed": sheet.speed.total,
        "Resources": character.resources,
        **{instinct.name: character.instincts[key] for key, instinct in INSTINCTS.items()},
        **{f"{skill.name} Rank": character.ranks[key] for key, skill in SKILLS.items()},
        **{f"{name} Keep": character.keep(key) for key, name in KEEP_TARGETS.items()},
        **{
            f"{kind.name} Resistance": resistances[key].total if key in resistances else 0
            for key, kind in DAMAGE_TYPES.items()
        },
    }


def _holdings(sheet: Sheet) -> dict[str, Counter[str]]:
    character = sheet.character
    return {
        "Talent": Counter(taken.name for taken in character.talents),
        "Component": Counter(component.title for component in sheet.components),
        "Gear": Counter(carried.name for carried in character.items),
        "Asset": Counter(asset.name for asset in character.assets),
        "Condition": Counter(condition.name for condition in character.conditions),
        "Modifier": Counter(grant.modifier.text for grant in character.grants),
    }
