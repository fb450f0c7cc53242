"""The Conditions, and what one does to figures and pools."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.emberwatch.definitions import CORE_SKILLS, DAMAGE_TYPES, keyed, listed, one_of, read_data
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.figures import Figure
from rules.emberwatch.modifiers import Modifier, Modifiers
from rules.frozen import frozen
from rules.values import Line, Value, Whole
from rules.words import counted

SLOWED_FEET = 10
RESOLVE_DICE = 2
AGAINST_THE_MIND = "resisting a Condition of the mind"

# The things that a Condition of the body or of the mind can raise or lower, with their names.
ASPECTS: Mapping[str, Mapping[str, str]] = frozen(
    {
        "body": {"soak": "Soak"}
        | {key: f"{kind.name} Resistance" for key, kind in DAMAGE_TYPES.items()}
        | {key: skill.name for key, skill in CORE_SKILLS.items() if skill.physical},
        "mind": {"resolve": "Resisting Conditions of the mind"}
        | {key: skill.name for key, skill in CORE_SKILLS.items() if not skill.physical},
    }
)
_EVERY_ASPECT = {**ASPECTS["body"], **ASPECTS["mind"]}


class ConditionKind(Value):
    key: str
    name: str
    help: str
    # The highest severity.
    most: int = 1
    sways: Literal["body", "mind"] | None = None
    boon: bool = False
    mental: bool = False
    modifiers: Modifiers = ()

    @property
    def aspects(self) -> Mapping[str, str]:
        return ASPECTS[self.sways] if self.sways else {}


CONDITIONS = keyed(ConditionKind, read_data("conditions"))

ConditionKey = Annotated[str, one_of(CONDITIONS, "Condition"), listed(CONDITIONS)]
Aspect = Annotated[str, one_of(_EVERY_ASPECT, "Resistance or Core skill"), listed(_EVERY_ASPECT)]
Severity = Annotated[Whole, Field(ge=1, le=30)]
Rounds = Annotated[Whole, Field(ge=1, le=999)]


def misfit(key: str, severity: int, aspect: str | None) -> str:
    """Say why a Condition cannot have this severity or aspect, or return ""."""
    kind = CONDITIONS[key]
    if severity > kind.most > 1:
        return f"{kind.name} goes up to severity {kind.most}"
    if aspect and aspect not in kind.aspects:
        return f"{kind.name} cannot apply to {_EVERY_ASPECT[aspect]}"
    return ""


class Condition(Value):
    """A Condition on a creature. With neither `rounds` nor `scene`, it lasts until it is removed."""

    key: ConditionKey
    severity: Severity = 1
    rounds: Rounds | None = None
    scene: bool = False
    source: Line = ""
    aspect: Aspect | None = None
    # Slowed by Bind loses this much Speed, whatever its severity.
    feet: Annotated[Whole, Field(ge=1, le=999)] | None = None
    # The aggressor's total, if it was contested.
    to_beat: Total | None = None
    # The Potency of the spell that brought it, which a Dispel must match.
    potency: Severity | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if reason := misfit(self.key, self.severity, self.aspect):
            raise ValueError(reason)
        return self

    @property
    def kind(self) -> ConditionKind:
        return CONDITIONS[self.key]

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def boxes(self) -> int:
        """The boxes of temporary Soak that this Condition gives."""
        return self.severity if self.aspect == "soak" and self.kind.boon else 0

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        sign = 1 if self.kind.boon else -1
        if self.aspect is None or self.boxes:
            return self.kind.modifiers
        if self.aspect == "resolve":
            return (Modifier(stat="skill_dice", amount=sign * RESOLVE_DICE, when=AGAINST_THE_MIND),)
        if self.aspect == "soak":
            return (Modifier(stat="soak", amount=-self.severity),)
        stat = "resistance" if self.aspect in DAMAGE_TYPES else "skill_dice"
        return (Modifier(stat=stat, amount=sign * self.severity, target=self.aspect),)

    @property
    def effect(self) -> str:
        """What the Condition does, in a few words, where its name alone does not say."""
        if self.key == "vulnerable":
            return f"+{self.severity}D damage"
        if self.key == "slowed":
            by_severity = (f"−{SLOWED_FEET} ft", "half Speed", "no Speed")[self.severity - 1]
            return f"−{self.feet} ft" if self.feet else by_severity
        if self.boxes:
            return f"+{self.boxes} Soak"
        return self.modifiers[0].text if self.aspect else ""

    @property
    def duration(self) -> str:
        return counted(self.rounds, "round") if self.rounds else "this scene" if self.scene else ""

    @property
    def text(self) -> str:
        details = ", ".join(filter(None, (self.effect, self.duration)))
        return f"{self.name} ({details})" if details else self.name

    def speed_left(self, speed: int) -> int:
        """Return the Speed that this Slowed Condition leaves."""
        left = speed - self.feet if self.feet else (speed - SLOWED_FEET, speed // 2, 0)[self.severity - 1]
        return max(0, left)

    def strength(self, speed: int) -> tuple[int, float]:
        """Return a sort key to choose between two of a kind: the more severe, then the longer.

        Slowed is as severe as the Speed that it takes.
        """
        weight = -self.speed_left(speed) if self.key == "slowed" else self.severity
        return weight, self.rounds or (10**6 if self.scene else inf)


def find(conditions: Sequence[Condition], key: str) -> Condition | None:
    return next((condition for condition in conditions if condition.key == key), None)


def severity(conditions: Sequence[Condition], key: str) -> int:
    """Return a Condition's severity, or 0 if it is not there."""
    found = find(conditions, key)
    return found.severity if found else 0


def slowed(speed: Figure, conditions: Sequence[Condition]) -> Figure:
    found = find(conditions, "slowed")
    return speed.brought_to(found.speed_left(speed.total), found.name) if found else speed


def immobilized(actions: Figure, conditions: Sequence[Condition]) -> Figure:
    found = find(conditions, "immobilized")
    return actions.brought_to(0, found.name) if found else actions
