"""A Condition that a creature is under, and what it does to figures and pools."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.emberwatch.figures import Figure
from rules.emberwatch.modifiers import Modifiers
from rules.values import Line, Value, Whole

SLOWED_FEET = 10


class Condition(Value):
    key: Line
    severity: Annotated[Whole, Field(ge=1, le=30)] = 1
    rounds: Annotated[Whole, Field(ge=1, le=999)] | None = None
    source: Line = ""
    modifiers: Modifiers = ()

    @property
    def name(self) -> str:
        return self.key.title()


def severity(conditions: Sequence[Condition], key: str) -> int:
    """0 for a Condition that is not there."""
    return next((condition.severity for condition in conditions if condition.key == key), 0)


def slowed(speed: Figure, conditions: Sequence[Condition]) -> Figure:
    left = {1: speed.total - SLOWED_FEET, 2: speed.total // 2, 3: 0}.get(severity(conditions, "slowed"), speed.total)
    return speed.brought_to(max(0, left), "Slowed")
