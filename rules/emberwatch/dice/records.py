"""A roll as the log keeps it: a fact that reads the same whatever later happens to the sheet."""

from typing import Literal, Self

from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.dice.pools import Attempt, Rolled, Series
from rules.emberwatch.dice.roll_plans import RollPlan
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.components import EFFECTS
from rules.emberwatch.magic.spells import Spell, at_potency
from rules.values import Value

Kind = Literal["skill", "attack", "resources", "initiative", "free", "soak", "spell"]


class Cast(Value):
    """The spell's part of a logged casting. Its Control Roll is the Record's own roll."""

    spell: Spell
    skill: str
    damage: Rolled | None = None
    healing: Rolled | None = None
    spares_allies: bool = False
    # A repeat rolls no Control, and keeps the Control total of the spell that it repeats.
    echo: bool = False
    choices: Intent = Intent()
    # It was put on its caster's list of lasting spells, and can be sent only while it is there.
    lasting: bool = False
    # What the GM made of its Lash.
    lash: str = ""

    @property
    def results(self) -> list[tuple[str, list[str]]]:
        """The name and results of each of the spell's Effects that rolls no dice."""
        effects = (EFFECTS[slug] for slug in self.spell.effects)
        return [(effect.name, at_potency(effect, self.spell.potency)) for effect in effects if not effect.rolls]

    @property
    def contested(self) -> bool:
        return any(EFFECTS[slug].contest for slug in self.spell.effects)


class Record(Value):
    kind: Kind
    label: str
    # How the pool was made up, in words.
    makeup: str = ""
    # This roll, after any earlier ones of the same extended roll.
    series: Series
    # The faces came from real dice.
    typed: bool = False
    # The net Advantage, in dice.
    advantage: int = 0
    damage_type: str | None = None
    # A ranged attack or spell at a single target, against which cover counts.
    ranged: bool = False
    # An enemy's attack that is not held to one target.
    area: bool = False
    # Which of a run of Fast melee attacks this is, if it is one.
    fast_run: int = 0
    knockback: bool = False
    # The key of the maneuver that it tries, such as "disarm".
    maneuver: str = ""
    # The other character in a best-of contest, whose pool is in the plan.
    rival: str = ""
    # The enemies and objects that it has been sent to, where its targets are limited.
    sent_to: tuple[str, ...] = ()
    # What was asked for, so that it can be rolled again.
    plan: RollPlan | None = None
    cast: Cast | None = None
    # The keys of the Talents whose situational bonuses it had.
    talents: tuple[str, ...] = ()
    # The roll was taken back. It stays in the log, struck through, and counts for nothing.
    taken_back: bool = False
    # The number of the ledger line that the roll caused. The roll counts only while that line does.
    entry: int | None = None
    # The lines for what it used up or left behind, such as a crossbow's bolt or a lasting spell.
    spent: tuple[int, ...] = ()

    @classmethod
    def of(cls, kind: Kind, label: str, rolled: Rolled, *, difficulty: int | None = None, **more: object) -> Self:
        """Make the record of a single roll."""
        series = Series().then(Attempt(rolled=rolled, difficulty=difficulty))
        return cls.model_validate({"kind": kind, "label": label, "series": series, **more})

    @property
    def attempt(self) -> Attempt:
        return self.series.attempts[-1]

    @property
    def total(self) -> int:
        """The roll's total; for a spell, the Control total."""
        return self.attempt.rolled.total

    @property
    def damage(self) -> int | None:
        if self.cast:
            return self.cast.damage.total if self.cast.damage else None
        return self.total if self.kind == "attack" else None

    @property
    def healing(self) -> int | None:
        return self.cast.healing.total if self.cast and self.cast.healing else None

    @property
    def damage_name(self) -> str:
        return DAMAGE_TYPES[self.damage_type].name if self.damage_type else ""

    @property
    def lashed(self) -> bool:
        return self.cast is not None and self.attempt.succeeded is False

    @property
    def obscures(self) -> bool:
        return self.cast is not None and "obscure" in self.cast.spell.effects

    @property
    def can_be_opposed(self) -> bool:
        """Whether someone may yet roll against this total."""
        return self.cast.contested if self.cast else self.kind in ("skill", "free") and self.attempt.succeeded is None

    @property
    def shortfall(self) -> int:
        return max(0, (self.attempt.difficulty or 0) - self.total)

    @property
    def figure_name(self) -> str:
        """The label for the total: "Total", "Control" or the kind of damage."""
        return {"attack": f"{self.damage_name} damage", "spell": "Control"}.get(self.kind, "Total")

    @property
    def verdict(self) -> str:
        attempt = self.attempt
        if self.cast:
            held = "Lash" if self.lashed else "Controlled"
            return "Echoed, with no Control Roll" if self.cast.echo else f"{held} at Difficulty {attempt.difficulty}"
        if attempt.opposing is not None:
            tie = ", as ties go to the defender" if attempt.opposing == self.total else ""
            return f"{'Won' if attempt.succeeded else 'Lost'} against {attempt.opposing}{tie}"
        if attempt.difficulty is not None:
            return f"{'Success' if attempt.succeeded else 'Failure'} at Difficulty {attempt.difficulty}"
        return ""

    @property
    def standing(self) -> str:
        """An extended roll's score in words, or "" for a single roll."""
        series = self.series
        if series.length == 1:
            return ""
        score = f"{series.won} to {series.lost}"
        if series.outcome:
            return f"Best of {series.length}: {series.outcome}, {score}"
        return f"Best of {series.length}: {score} so far"

    @property
    def summary(self) -> str:
        """The roll in one line, for a chat channel."""
        if self.kind == "attack":
            figure = f"{self.total} {self.damage_name} damage"
        else:
            figure = f"Control {self.total}" if self.cast else str(self.total)
        sentences = [f"{self.label}: {figure}", self.verdict, self.standing]
        if self.cast and self.cast.damage:
            sentences.append(f"{self.damage} {self.damage_name} damage")
        if self.healing is not None:
            sentences.append(f"{self.healing} healing")
        if self.cast:
            sentences.append(self.cast.lash.rstrip("."))
        return ". ".join(filter(None, sentences)) + "."
