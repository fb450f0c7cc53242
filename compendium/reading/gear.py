"""Reads one row of a list of gear."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from compendium.keys import key_for
from compendium.reading.cells import built, damage_type, listed, numbers, resistances
from compendium.reading.text import tidy
from rules.emberwatch.definitions import MARTIAL_SKILLS
from rules.emberwatch.wealth.items import TAG_HELP, Item, Kind
from rules.values import Refusal, refuse

_KINDS = {**{kind: kind for kind in get_args(Kind)}, "armour": "armor", "focus": "weapon"}
_TAGS = {**{str(tag): str(tag) for tag in TAG_HELP}, "two-handed": "2h", "focus": "foci"}


def item_from(cells: Mapping[str, str], name_heading: str) -> Item | Refusal:
    """Build an Item from a row's cells, setting only what the row gives, or return a Refusal.

    The heading of the name column, such as "Armor", can give the item's kind.
    """

    def fields() -> dict[str, Any]:
        name, found = tidy(cells["name"]), numbers(cells, dice="dice", keep="keep", soak="soak", uses="uses")
        words = re.findall(r"[a-z]+", f"{cells.get('kind', '')} {cells.get('skill', '')} {name_heading}".lower())
        skill = next((word for word in words if word in MARTIAL_SKILLS), None)
        usual = "weapon" if skill or "dice" in found else "armor" if "soak" in found else "tool"
        kind = next((_KINDS[word.removesuffix("s")] for word in words if word.removesuffix("s") in _KINDS), usual)
        tags, reach = _tags(cells.get("tags", ""))
        reach |= numbers(cells, range_feet="range")
        if kind == "weapon":
            found |= {"keep": found.get("keep", 0 if skill == "brawling" else 3)}
            skill = skill or ("magical" if "magical" in tags else "ranged" if reach else "melee")
        modifiers = [
            {"stat": "resistance", "target": key, "amount": points}
            for key, points in resistances(cells.get("resistances", ""))
        ]
        given = {
            "description": cells.get("description"),
            "skill": skill if kind == "weapon" else None,
            "tags": tags,
            "modifiers": modifiers,
            "damage_type": cells.get("damage_type") and damage_type(cells["damage_type"]),
        }
        named = {"key": key_for(name), "name": name, "kind": kind}
        return named | found | reach | _cost(cells) | {field: value for field, value in given.items() if value}

    return built(Item, fields) if cells["name"] else Refusal("invalid", "It has no name.")


def _cost(cells: Mapping[str, str]) -> dict[str, int]:
    if span := re.fullmatch(r"(\d{1,3}) ?(?:[–-]|to) ?(\d{1,3})", cells.get("cost", "")):
        return {"cost": int(span[1]), "max_cost": int(span[2])}
    return numbers(cells, cost="cost")


def _tags(text: str) -> tuple[list[str], dict[str, int]]:
    """Parse a cell of weapon tags into the tags and, if it is written among them, the range."""
    tags, reach = [], {}
    for word in listed(text):
        if feet := re.fullmatch(r"range\W*(\d{1,4}).*", word, re.IGNORECASE):
            reach["range_feet"] = int(feet[1])
        elif word.lower() in _TAGS:
            tags.append(_TAGS[word.lower()])
        else:
            refuse("invalid", f"“{word[:40]}” is no weapon tag. They are {', '.join(map(str.title, TAG_HELP))}.")
    return tags, reach
