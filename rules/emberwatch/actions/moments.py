"""Turns, rounds, fights and scenes, as they pass for a character."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import Character
from rules.emberwatch.counters import after_scene
from rules.emberwatch.house_rules import HouseRules
from rules.emberwatch.moments import MOMENT_NAMES, Moment, Passing, differences
from rules.emberwatch.table import Table
from rules.emberwatch.vitals import creature_of, left_as
from rules.values import Line, Refusal
from rules.words import joined


def after(character: Character, passing: Passing) -> Character:
    character = left_as(character, passing.over(creature_of(character)))
    if passing.moment in ("fight_start", "fight_end"):
        character = character.but(items=tuple(carried.but(loaded=True) for carried in character.items))
    return after_scene(character) if passing.moment in ("fight_end", "scene_end") else character


def matters(character: Character, moment: Moment, rules: HouseRules) -> bool:
    """Ask before passing a moment for a whole party, so that no ledger fills with lines that did nothing."""
    return after(character, Passing.of(moment, rules)) != character


class TimePassed(Change):
    type: Literal["time_passed"] = "time_passed"
    kind = "condition"
    passing: Passing
    notes: Annotated[tuple[Line, ...], Field(max_length=20)] = ()

    @property
    def label(self) -> str:
        return MOMENT_NAMES[self.passing.moment] + f": {joined(self.notes)}" * bool(self.notes)

    def apply(self, character: Character) -> Character:
        return after(character, self.passing)


class PassTime(Action):
    type: Literal["pass_time"] = "pass_time"
    moment: Moment

    def decide(self, character: Character, table: Table) -> TimePassed | Refusal:
        if self.moment in ("fight_start", "fight_end", "scene_end") and not table.as_gm:
            return Refusal("gm_only", "Only the GM says when a fight or a scene begins and ends.")
        passing, creature = Passing.of(self.moment, table.rules), creature_of(character)
        return TimePassed(passing=passing, notes=tuple(differences(creature, passing.over(creature))))


class PassTimeForAll(PassTime):
    """One character's share of a moment that someone else brought about, as when the last turn ends the round."""

    type: Literal["pass_time_for_all"] = "pass_time_for_all"  # type: ignore[assignment]
    who = "server"
