"""Squads: enemies that are not in a fight yet, each a stat block with a count."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.emberwatch.combat.enemies import Group
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.values import Line, Value, Whole
from rules.words import joined

MAX_LEVEL = 10
MAX_SQUADS = 60
MAX_COUNT = 60

Level = Annotated[Whole, Field(ge=1, le=MAX_LEVEL)]


class Squad(Value):
    """Several enemies with one stat block."""

    block: StatBlock
    count: Annotated[Whole, Field(ge=1, le=MAX_COUNT)] = 1
    group: Group = 1
    # If it came from the bestiary: its key there and its level, so that it can be scaled again.
    creature: Line = ""
    level: Level | None = None

    @property
    def text(self) -> str:
        return self.block.name if self.count == 1 else f"{self.count} × {self.block.name}"


Squads = Annotated[tuple[Squad, ...], Field(max_length=MAX_SQUADS)]


def headcount(squads: Iterable[Squad]) -> int:
    return sum(each.count for each in squads)


def roll_call(squads: Iterable[Squad]) -> str:
    return joined(each.text for each in squads)
