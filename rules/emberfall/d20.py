"""The d20 roll, with Edge and Burden, and its exact odds."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.emberfall.definitions import Die, Id, Modifier, Text
from rules.values import Dice, Value, Whole

Lean = Literal["plain", "edge", "burden"]
Result = Literal["triumph", "success", "failure", "mishap"]
Face = Annotated[Whole, Field(ge=1, le=20)]


class Thrown(Value):
    """One die as it fell. It is not `kept` if Edge, Burden or a reroll set it aside."""

    sides: Die
    face: Face
    kept: bool = True


class LogLine(Value):
    text: Text
    dice: Annotated[tuple[Thrown, ...], Field(max_length=30)] = ()
    tone: Result | Literal["heal", "harm", "note", "round"] = "note"


@dataclass(frozen=True)
class Check:
    """A d20 roll that is yet to be made, with the reasons for its Edge and Burden."""

    bonus: int
    target: int
    edges: tuple[str, ...] = ()
    burdens: tuple[str, ...] = ()

    @property
    def lean(self) -> Lean:
        if bool(self.edges) == bool(self.burdens):
            return "plain"
        return "edge" if self.edges else "burden"

    @property
    def why(self) -> str:
        if self.edges and self.burdens:
            return "Edge and Burden cancel"
        reasons = ", ".join(self.edges or self.burdens)
        return f"{self.lean.title()}: {reasons}" if reasons else ""

    @property
    def chance(self) -> Fraction:
        return self.triumph + _odds(self.target - self.bonus, self.lean)["success"]

    @property
    def triumph(self) -> Fraction:
        return _odds(self.target - self.bonus, self.lean)["triumph"]

    @property
    def mishap(self) -> Fraction:
        return _odds(self.target - self.bonus, self.lean)["mishap"]

    def roll(self, dice: Dice) -> "Roll":
        faces = [dice(20) for _ in range(1 if self.lean == "plain" else 2)]
        kept = faces.index(min(faces) if self.lean == "burden" else max(faces))
        thrown = tuple(Thrown(sides=20, face=face, kept=place == kept) for place, face in enumerate(faces))
        return Roll(dice=thrown, bonus=self.bonus, target=self.target)


class Roll(Value):
    dice: Annotated[tuple[Thrown, ...], Field(min_length=1, max_length=6)]
    bonus: Modifier
    target: Modifier

    @model_validator(mode="after")
    def _keeps_one_die(self) -> Self:
        if sum(die.kept for die in self.dice) != 1:
            raise ValueError("a roll keeps exactly one die")
        return self

    @property
    def natural(self) -> int:
        return total(self.dice)

    @property
    def result(self) -> Result:
        return _judge(self.natural, self.target - self.bonus)

    @property
    def succeeded(self) -> bool:
        return self.result in ("triumph", "success")

    @property
    def sum_text(self) -> str:
        added = f" {signed(self.bonus)} = {self.natural + self.bonus}" if self.bonus else ""
        return f"{self.natural}{added} against {self.target}"


def _judge(natural: int, needed: int) -> Result:
    if natural in (1, 20):
        return "triumph" if natural == 20 else "mishap"
    return "success" if natural >= needed else "failure"


@cache
def _odds(needed: int, lean: Lean) -> dict[Result, Fraction]:
    ways: dict[Result, int] = {"triumph": 0, "success": 0, "failure": 0, "mishap": 0}
    for natural in range(1, 21):
        # Of the 400 ways that two d20 can fall, those that keep this face.
        ways[_judge(natural, needed)] += {"plain": 20, "edge": 2 * natural - 1, "burden": 41 - 2 * natural}[lean]
    return {result: Fraction(count, 400) for result, count in ways.items()}


def throw(dice: Dice, count: int, sides: int) -> tuple[Thrown, ...]:
    return tuple(Thrown(sides=sides, face=dice(sides)) for _ in range(count))


def total(thrown: Iterable[Thrown]) -> int:
    return sum(die.face for die in thrown if die.kept)


def better_of(thrown: tuple[Thrown, ...], dice: Dice) -> tuple[Thrown, ...]:
    """Rolls the lowest kept die again, and keeps the better face."""
    worst = min((die for die in thrown if die.kept), key=lambda die: die.face)
    again = Thrown(sides=worst.sides, face=dice(worst.sides))
    if again.face <= worst.face:
        return (*thrown, again.but(kept=False))
    return (*(die.but(kept=False) if die is worst else die for die in thrown), again)


def mean(count: int, sides: int) -> Fraction:
    return Fraction(count * (sides + 1), 2)


def reasons(*candidates: tuple[object, str]) -> tuple[str, ...]:
    return tuple(reason for applies, reason in candidates if applies)


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def dice_text(count: int, sides: int, bonus: int = 0) -> str:
    if not count:
        return str(bonus)
    return f"{count}d{sides} {signed(bonus)}" if bonus else f"{count}d{sides}"


class LastTest(Value):
    """The latest test, kept so that Adaptable and Lucky can be used after seeing the dice."""

    member: Id
    subject: Text
    lean: Lean
    roll: Roll
