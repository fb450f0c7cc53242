"""Spells that outlast their casting: how long each does, and how they count down."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.combat.conditions import Rounds
from rules.emberwatch.combat.moments import Passing
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.magic.components import EFFECTS, FORMS
from rules.emberwatch.magic.spells import Spell
from rules.values import Line, Name, Value, Whole
from rules.words import counted

MAX_LASTING = 20
ROUNDS_A_MINUTE = 12

# When a spell ends at the latest. A scene's end also ends "fight" spells, and a Rest ends those of both.
# A trigger ends only its own Sigil.
Until = Literal["fight", "scene", "rest", "trigger"]


class LastingSpell(Value):
    """A spell that is still at work, as its caster's sheet lists it."""

    # The id of its casting in the roll log, by which it is named.
    roll: Name
    name: Name
    spell: Spell
    control: Total
    until: Until
    # The rounds left, counting this one.
    rounds: Rounds | None = None
    rounds_passed: Annotated[Whole, Field(ge=0, le=10**6)] = 0
    # What sets a Sigil off.
    trigger: Line = ""

    @property
    def duration(self) -> str:
        if self.rounds:
            return "last round" if self.rounds == 1 else f"{counted(self.rounds, 'round')} left"
        if self.until == "trigger":
            return f"waits: {self.trigger}" if self.trigger else "waits for its trigger"
        return "for an hour" if self.until == "rest" else "this scene"

    @property
    def repeats(self) -> bool:
        """Whether the spell can reach the same target again in each round."""
        return FORMS[self.spell.form].lingers

    def has(self, effect: str) -> bool:
        return effect in self.spell.effects


def duration_of(spell: Spell) -> tuple[Until, int | None] | None:
    """Return when a spell ends at the latest, and its rounds if it counts them. None if it is over at once."""
    if spell.form == "sigil":
        return "trigger", None
    given = {EFFECTS[slug].lasts for slug in spell.effects}
    if "hour" in given:
        return "rest", None
    if "scene" in given or (FORMS[spell.form].lingers and "vigor" in spell.effects):
        return "scene", None
    if "minutes" in given:
        return "scene", ROUNDS_A_MINUTE * spell.potency
    return ("fight", spell.potency) if "rounds" in given or FORMS[spell.form].lingers else None


def find_lasting(spells: Sequence[LastingSpell], roll: str) -> LastingSpell | None:
    return next((each for each in spells if each.roll == roll), None)


def outlasting(spells: tuple[LastingSpell, ...], passing: Passing) -> tuple[LastingSpell, ...]:
    """The spells that are left once a moment has passed."""
    if passing.ends_round:
        return tuple(_a_round_older(each) for each in spells if each.rounds != 1)
    ended = {"fight_end": ("fight",), "scene_end": ("fight", "scene")}.get(passing.moment, ())
    return tuple(each for each in spells if each.until not in ended)


def _a_round_older(spell: LastingSpell) -> LastingSpell:
    # One with nothing to count is left alone, so that its caster's ledger does not gain a line each round.
    if not (spell.rounds or spell.repeats):
        return spell
    return spell.but(rounds=spell.rounds and spell.rounds - 1, rounds_passed=spell.rounds_passed + 1)
