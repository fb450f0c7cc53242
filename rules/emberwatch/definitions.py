"""The book's fixed lists and numbers, read once from data/, and the types of their keys."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field

from rules.frozen import frozen
from rules.values import Value

Row = TypeVar("Row", bound=Value)
CategoryKey = Literal["core", "martial", "magic"]
Method = Literal["preset", "advanced"]


def read_data(name: str) -> dict[str, Any]:
    return frozen(tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8")))


def keyed(row: type[Row], rows: Mapping[str, Mapping[str, Any]], **shared: Any) -> Mapping[str, Row]:
    return frozen({key: row(**{"key": key, **shared, **fields}) for key, fields in rows.items()})


def one_of(keys: Mapping[str, object], what: str) -> AfterValidator:
    def check(key: str) -> str:
        if key not in keys:
            raise ValueError(f"there is no {what} called {key[:60]!r}")
        return key

    return AfterValidator(check)


def listed(keys: Mapping[str, object]) -> Any:
    """Shows the valid keys in the API's schema."""
    return Field(json_schema_extra={"enum": [*keys]})


class Instinct(Value):
    key: str
    name: str
    help: str


class Category(Value):
    key: CategoryKey
    name: str
    help: str
    start_rank: int
    xp_per_rank: int


class Skill(Value):
    key: str
    name: str
    help: str
    category: CategoryKey
    physical: bool = False
    # A Magic skill's primary and secondary damage types.
    damage: tuple[str, ...] = ()

    @property
    def start_rank(self) -> int:
        return CATEGORIES[self.category].start_rank


class Size(Value):
    key: str
    name: str
    height: str
    footprint: str
    speed: int
    allowed: Literal["yes", "approval", "npc"]


class DamageType(Value):
    key: str
    name: str
    category: str = ""


class CreationNumbers(Value):
    instinct_points: int
    max_instinct: int
    max_rank: int
    skills_at_max_rank: int
    core_spread: dict[int, int]
    other_spread: dict[int, int]
    xp: dict[Method, int]
    keep_picks: int
    picked_keep: int
    talents: int
    free_components: tuple[str, ...]
    arms: int
    max_arm_cost: int
    max_armor_cost: int
    kits: int
    resources: int


class GrowthNumbers(Value):
    max_rank: int
    max_instinct: int
    base_keep: int
    keep_prices: dict[int, int]
    component_price: int
    levels: tuple[int, ...]
    talents_per_level: int
    session_xp: int
    xp_per_hour: int

    @property
    def max_keep(self) -> int:
        return max(self.keep_prices)


class PlayNumbers(Value):
    hp_per_point: int
    sprint: int
    brawling_keep: int
    resources_keep: int
    max_resources: int
    actions: int
    reactions: int
    recovery_actions: int
    secondary_damage_rank: int
    thrown_feet: int


_abilities, _numbers = read_data("abilities"), read_data("numbers")

INSTINCTS = keyed(Instinct, _abilities["instincts"])
CATEGORIES = keyed(Category, _abilities["categories"])
SKILLS = keyed(Skill, _abilities["skills"])
SIZES = keyed(Size, _abilities["sizes"])
DAMAGE_TYPES = keyed(DamageType, _abilities["damage_types"])
CREATION = CreationNumbers(**_numbers["creation"])
GROWTH = GrowthNumbers(**_numbers["growth"])
PLAY = PlayNumbers(**_numbers["play"])

CORE_SKILLS = frozen({key: skill for key, skill in SKILLS.items() if skill.category == "core"})
MARTIAL_SKILLS = frozen({key: skill for key, skill in SKILLS.items() if skill.category == "martial"})
MAGIC_SKILLS = frozen({key: skill for key, skill in SKILLS.items() if skill.category == "magic"})


def subtypes_of(damage_type: str) -> list[str]:
    """The keys of a category's subtypes, such as Elemental's Fire, Ice and Lightning. Other types have none."""
    return [key for key, kind in DAMAGE_TYPES.items() if kind.category == damage_type]


InstinctKey = Annotated[str, one_of(INSTINCTS, "Instinct"), listed(INSTINCTS)]
SkillKey = Annotated[str, one_of(SKILLS, "skill"), listed(SKILLS)]
SizeKey = Annotated[str, one_of(SIZES, "size"), listed(SIZES)]
DamageTypeKey = Annotated[str, one_of(DAMAGE_TYPES, "damage type"), listed(DAMAGE_TYPES)]
