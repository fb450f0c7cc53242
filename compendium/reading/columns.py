"""Recognises a table's columns by their headings, and guesses whether it lists Talents, gear or stat blocks."""

import re
from collections.abc import Iterable, Mapping, Sequence

from compendium.reading.fields import split_types
from compendium.reading.result import Holds
from rules.values import Refusal, Refused

_NAME = "name names title"
_TEXT = "description descriptions desc text effect effects rules details"
_MORE_TEXT = "benefit benefits summary special normal notes note"
# For each kind of list, its fields with their headings. Headings before "|" win over those after it.
_HEADINGS: Mapping[Holds, Mapping[str, str]] = {
    "talents": {
        "name": f"{_NAME} talent talents | feat feats featname ability perk trait",
        "types": "type types | kind category activation",
        "description": f"{_TEXT} | {_MORE_TEXT}",
        "tags": "tag tags keywords | traits",
        "requires": "requires require requirement requirements prerequisite prerequisites prereqs prereq | needs",
    },
    "gear": {
        "name": f"{_NAME} | item gear equipment weapon armor armour shield kit tool",
        "kind": "kind type | category",
        "description": f"{_TEXT} | {_MORE_TEXT}",
        "cost": "cost price",
        "skill": "skill",
        "dice": "damage dice dmg",
        "keep": "keep",
        "range": "range",
        "soak": "soak soakboxes",
        "uses": "uses charges",
        "tags": "tags attributes properties traits",
        "damage_type": "damagetype",
        "resistances": "resistance resistances",
    },
    "stat blocks": {
        "name": f"{_NAME} | creature enemy monster npc",
        "hp": "hp hitpoints health",
        "soak": "soak soakboxes",
        "speed": "speed",
        "pool": "pool dice",
        "keep": "keep",
        "attacks": "attacks attack",
        "resistances": "resistance resistances",
        "immunities": "immunities immunity immune",
        "description": f"{_TEXT} | {_MORE_TEXT} tactics",
    },
}
_ONLY_FOR_GEAR = {"soak", "dice", "keep"}
_GEAR_WORDS = {"item", "gear", "equipment", "weapon", "armor", "armour", "shield", "kit", "tool"}


class UnclearColumns(Refused):
    """A refusal because a table's columns were not recognised, so the user must name them."""

    def __init__(self, refusal: Refusal, headings: Sequence[str]) -> None:
        super().__init__(refusal)
        self.headings = [heading for heading in headings if heading]


def fields_of(holds: Holds) -> list[str]:
    return [*_HEADINGS[holds]]


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading[:100]).lower()


def _index(holds: Holds) -> dict[str, tuple[str, bool]]:
    return {
        prefix + word: (field, not rank)
        for field, headings in _HEADINGS[holds].items()
        for rank, words in enumerate(headings.split("|"))
        for word in words.split()
        for prefix in ("", "talent")
    }


_INDEX = {holds: _index(holds) for holds in _HEADINGS}


def field_of(heading: str, holds: Holds, chosen: Mapping[str, str]) -> tuple[str, bool]:
    """The field that a column holds, or "", and whether its heading can mean nothing else."""
    if heading in chosen:
        return chosen[heading] if chosen[heading] in _HEADINGS[holds] else "", False
    return _INDEX[holds].get(plain(heading), ("", False))


def names_columns(cells: Sequence[str], chosen: Mapping[str, str]) -> bool:
    """Whether a row is a header: it has a column of names, and one more that we know."""
    if len(filled := [cell for cell in cells if cell]) < 2:
        return False
    for holds in _HEADINGS:
        fields = {field_of(cell, holds, chosen)[0] for cell in filled} - {""}
        if "name" in fields and len(fields) > 1:
            return True
    return False


def guess_holds(header: Sequence[str], rows: Iterable[Sequence[str]], chosen: Mapping[str, str]) -> Holds:
    def fields(holds: Holds) -> list[str]:
        return [field_of(cell, holds, chosen)[0] for cell in header]

    typed = [at for at, field in enumerate(fields("talents")) if field == "types"]
    kinds = [row[at] for row in rows for at in typed if at < len(row)]
    if any(split_types(kind)[0] for kind in kinds):
        return "talents"
    if "hp" in fields("stat blocks"):
        return "stat blocks"
    if _ONLY_FOR_GEAR & {*fields("gear")} or _GEAR_WORDS & {*map(plain, (*header, *kinds))}:
        return "gear"
    return "talents"
