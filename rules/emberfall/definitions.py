"""The book's fixed tables, read once from data/."""

import hashlib
import tomllib
from collections.abc import Mapping
from operator import not_
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field, StringConstraints

from rules.frozen import frozen
from rules.values import Value, Whole, refuse, storable

Row = TypeVar("Row", bound=Value)
Found = TypeVar("Found")

StatKey = Literal["might", "grace", "wits", "presence"]
TierKey = Literal["trick", "lesser", "greater", "mighty"]
ModeKey = Literal["story", "normal", "hard", "brutal"]
FolkKey = Literal["human", "sylvan", "stonekin", "wayfolk", "ironblood", "emberborn"]
CallingKey = Literal["warden", "shadow", "spellbinder", "oracle", "hunter", "berserker"]
TalentKey = Literal[
    "athletics", "brawl", "stealth", "nimble", "survival", "notice",
    "lore", "mysticism", "healing", "persuade", "deceive", "intimidate",
]  # fmt: skip
Recharge = Literal["breather", "day"]
Harm = Literal["physical", "fire", "poison", "magic"]

Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]{1,40}$")]
Text = Annotated[str, StringConstraints(max_length=1000), AfterValidator(storable)]
Id = Annotated[Whole, Field(ge=1, le=10**6)]
Modifier = Annotated[Whole, Field(ge=-1000, le=1000)]
Tally = Annotated[Whole, Field(ge=0, le=10**9)]
# For a field that version 1 of the files lacked: it is written only when used, so an old file exports as it came.
IF_USED = Field(exclude_if=not_)


def _known_die(sides: int) -> int:
    if sides not in DIE_SIZES:
        raise ValueError("a die has 2, 4, 6, 8, 10, 12 or 20 sides")
    return sides


DIE_SIZES = (2, 4, 6, 8, 10, 12, 20)
Die = Annotated[Whole, AfterValidator(_known_die)]


def look_up(rows: Mapping[Any, Found], key: object, what: str) -> Found:
    if key not in rows:
        refuse("unknown", f"There is no {what} “{key}” here.")
    return rows[key]


def own_key(name: str) -> str:
    """Make the key of something that a user wrote.

    It comes from the name, so undoing an earlier line cannot shift it.
    """
    return "own-" + hashlib.sha256(name.casefold().encode()).hexdigest()[:10]


def load(name: str) -> dict[str, Any]:
    with (Path(__file__).parent / "data" / f"{name}.toml").open("rb") as file:
        return frozen(tomllib.load(file))


def rows_of(row: type[Row], table: Mapping[str, Mapping[str, Any]]) -> Mapping[str, Row]:
    return frozen({key: row.model_validate({"key": key, **fields}) for key, fields in table.items()})


class Numbers(Value):
    max_level: int
    xp_per_level: int
    max_stat: int
    highest_start: int
    stat_total: int
    talent_bonus: int
    base_guard: int
    party_size: int
    breathers: int
    spell_strike: int
    spell_difficulty: int
    tonic_energy: int
    fury_damage: int
    hold_on: int
    breaths: int
    sale_percent: int
    fence_percent: int
    talents: int
    starting_gold: int
    group_percent: int
    lone_percent: int


class Named(Value):
    key: str
    name: str
    help: str = ""


class Talent(Named):
    stat: StatKey


class Tier(Named):
    energy: int


class Folk(Named):
    stat: StatKey | None = None
    trait: str


class Casting(Value):
    stat: StatKey
    energy: int
    unlocks: dict[TierKey, int]
    # None for a caster who knows every spell within reach.
    known: int | None = None


class Calling(Named):
    stat: StatKey
    vitality: int
    per_level: int
    wears: tuple[str, ...] = ()
    training: dict[str, int] = {}
    knacks: tuple[str, ...]
    casting: Casting | None = None


class Gift(Named):
    """A Knack or a Folk trait."""

    level: int = 1
    uses: int = 0
    extra_use_at: int | None = None
    recharge: Recharge | None = None
    story: bool = False

    def uses_at(self, level: int) -> int:
        return self.uses + (self.extra_use_at is not None and level >= self.extra_use_at)


class Mode(Named):
    percent: int
    by_size: tuple[tuple[int, int, int], ...]


_BOOK = load("book")
NUMBERS = Numbers.model_validate(_BOOK["numbers"])
STATS = rows_of(Named, _BOOK["stats"])
TALENTS = rows_of(Talent, _BOOK["talents"])
TIERS = rows_of(Tier, _BOOK["tiers"])
FOLK = rows_of(Folk, _BOOK["folk"])
CALLINGS = rows_of(Calling, _BOOK["callings"])
GIFTS = rows_of(Gift, _BOOK["gifts"])
MODES = rows_of(Mode, _BOOK["modes"])
DIFFICULTIES: Mapping[str, int] = _BOOK["difficulties"]
STARTER = load("starter")
