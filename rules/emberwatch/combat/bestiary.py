"""The bestiary: our own unofficial creatures, and their stat blocks at each level."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.combat.stat_blocks import EnemyAttack, StatBlock
from rules.emberwatch.definitions import keyed, listed, one_of, read_data
from rules.frozen import frozen
from rules.values import Value

_data = read_data("bestiary")
THEMES: Mapping[str, str] = frozen(_data["themes"])
# By a creature's or a role's key: its power at each level from 1.
POWER: Mapping[str, list[float]] = frozen(read_data("bestiary_power"))


class CombatRole(Value):
    key: str
    name: str
    help: str
    # This many are a fair fight for four characters of their level.
    fair_count: int
    hp: int
    soak: int
    dice: float


ROLES = keyed(CombatRole, _data["roles"])


def _pool(dice: float) -> dict[str, int]:
    rolled = max(1, round(dice))
    return {"dice": rolled, "keep": max(1, min(rolled, round(dice * 0.6)))}


class Beast(Value):
    """An entry of the bestiary: a kind of creature, at no level yet."""

    key: str
    name: str
    role: str
    themes: tuple[str, ...] = ()
    flavour: str = ""
    tactics: str = ""
    # Whether the creature suits a Summon spell.
    summon: bool = False
    hardy: float = 1
    speed: int = 30
    resistances: dict[str, int] = {}
    immunities: tuple[str, ...] = ()
    attacks: list[dict[str, Any]] = [{"name": "Strike"}]

    def with_power(self, power: float) -> StatBlock:
        role = ROLES[self.role]
        attacks = (
            {"area": False, **_pool(role.dice * power * row.get("weight", 1))}
            | {name: value for name, value in row.items() if name != "weight"}
            for row in self.attacks
        )
        return StatBlock(
            name=self.name,
            hp=max(1, round(role.hp * self.hardy * power)),
            soak=round(role.soak * self.hardy * power),
            speed=self.speed,
            **_pool(3 + power + 2 * (self.role in ("skirmisher", "boss"))),
            resistances=self.resistances,
            immunities=self.immunities,
            attacks=tuple(map(EnemyAttack.model_validate, attacks)),
            notes=f"{self.flavour}\n\n{self.tactics}",
        )

    def at(self, level: int) -> StatBlock:
        return _block_at(self.key, level)

    def squad(self, level: int, count: int = 1) -> Squad:
        return Squad(block=self.at(level), count=count, creature=self.key, level=level)


BESTIARY = keyed(Beast, _data["creatures"])
# A plain creature of each role, for a GM to start from.
TYPICAL: Mapping[str, Beast] = frozen({key: Beast(key=key, name=role.name, role=key) for key, role in ROLES.items()})

BeastKey = Annotated[str, one_of(BESTIARY, "creature"), listed(BESTIARY)]
RoleKey = Annotated[str, one_of(ROLES, "role"), listed(ROLES)]
ThemeKey = Annotated[str, one_of(THEMES, "theme"), listed(THEMES)]


@cache
def _block_at(key: str, level: int) -> StatBlock:
    return (BESTIARY.get(key) or TYPICAL[key]).with_power(POWER[key][level - 1])


def search(words: str = "", role: str | None = None) -> list[Beast]:
    """The creatures whose entry has all of these words."""

    def text(beast: Beast) -> str:
        block = beast.at(1)
        attacks = (f"{attack.name} {attack.text}" for attack in block.attacks)
        themes = (THEMES[key] for key in beast.themes)
        return " ".join((beast.name, beast.role, block.notes, *attacks, *themes, "summon" * beast.summon)).casefold()

    of_role = (each for each in BESTIARY.values() if role in (None, each.role))
    return [each for each in of_role if all(word in text(each) for word in words.casefold().split())]
