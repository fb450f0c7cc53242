"""Reads one row of a list of stat blocks."""

import re
from collections.abc import Mapping
from typing import Any

from compendium.reading.cells import built, damage_type, listed, numbers, resistances
from compendium.reading.fields import unique
from compendium.reading.text import tidy
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.values import Refusal, refuse

_POOL = re.compile(r"(\d{1,2}) ?(?:k|d6?,? keep) ?(\d{1,2})", re.IGNORECASE)


def stat_block_from(cells: Mapping[str, str]) -> StatBlock | Refusal:
    def fields() -> dict[str, Any]:
        pool = _POOL.fullmatch(cells.get("pool", ""))
        given = {
            "notes": cells.get("description"),
            "attacks": [*map(_attack, unique(re.split(r"[;|\n]", cells.get("attacks", ""))))],
            "resistances": dict(resistances(cells.get("resistances", ""))),
            "immunities": [*map(damage_type, listed(cells.get("immunities", "")))],
        }
        return {
            "name": tidy(cells["name"]),
            **numbers(cells, hp="hp", soak="soak", speed="speed", keep="keep"),
            **({"dice": int(pool[1]), "keep": int(pool[2])} if pool else numbers(cells, dice="pool")),
            **{field: value for field, value in given.items() if value},
        }

    return built(StatBlock, fields) if cells["name"] else Refusal("invalid", "It has no name.")


def _attack(text: str) -> dict[str, Any]:
    """Parse an attack such as "Bite 6k3" or "Spit: 5k3 acid, ranged" into its fields."""
    if len(pools := [*_POOL.finditer(text)]) != 1:
        refuse("invalid", f"Write each attack as “Bite 6k3 poison”, with “;” between them, not “{text[:40]}”.")
    pool = pools[0]
    attack: dict[str, Any] = {"name": text[: pool.start()].strip(" :,(") or "Attack", "dice": pool[1], "keep": pool[2]}
    for word in re.findall(r"[a-z]+", text[pool.end() :].lower()):
        if word in ("ranged", "savage"):
            attack[word] = True
        elif word not in ("melee", "damage"):
            attack["damage_type"] = damage_type(word)
    return attack
