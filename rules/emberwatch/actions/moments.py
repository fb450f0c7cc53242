"""The action that passes a turn, round, fight or scene for a character."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import Character
from rules.emberwatch.combat.moments import MOMENT_NAMES, Moment, Passing, differences
from rules.emberwatch.combat.vitals import creature_of, left_as
from rules.emberwatch.house_rules import HouseRules
from rules.emberwatch.magic.lasting import find_lasting, outlasting
from rules.emberwatch.table import Table
from rules.emberwatch.talents.counters import after_fighting, after_scene
from rules.values import Line
from rules.words import joined


def after(character: Character, passing: Passing) -> Character:
    character = left_as(character, passing.over(creature_of(character)))
    character = character.but(lasting=outlasting(character.lasting, passing))
    if passing.moment in ("round_end", "fight_start", "fight_end"):
        character = character.but(actions_spent=0)
    if passing.moment in ("fight_start", "fight_end"):
        return after_fighting(character.but(items=tuple(carried.but(loaded=True) for carried in character.items)))
    return after_scene(character) if passing.ends_scene else character


def matters(character: Character, moment: Moment, rules: HouseRules) -> bool:
    """Whether a moment would change this character.

    Ask before passing one for a whole party, so that no ledger fills with lines that did nothing.
    """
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


def _passed(character: Character, moment: Moment, table: Table, *, untracked: bool = False) -> TimePassed:
    passing, creature = Passing.of(moment, table.rules).but(untracked=untracked), creature_of(character)
    left = outlasting(character.lasting, passing)
    ended = [f"{each.name[:190]} ended" for each in character.lasting if not find_lasting(left, each.roll)]
    return TimePassed(passing=passing, notes=(*differences(creature, passing.over(creature)), *ended)[:20])


class PassTime(Action):
    """Pass a moment, such as the end of a round or scene, for one character."""

    type: Literal["pass_time"] = "pass_time"
    who = "server"
    moment: Moment

    def decide(self, character: Character, table: Table) -> TimePassed:
        return _passed(character, self.moment, table)


class EndTurn(Action):
    type: Literal["end_turn"] = "end_turn"

    def decide(self, character: Character, table: Table) -> TimePassed:
        return _passed(character, "turn_end", table, untracked=not table.tracked())


class EndFight(Action):
    type: Literal["end_fight"] = "end_fight"
    who = "gm"

    def decide(self, character: Character, table: Table) -> TimePassed:
        return _passed(character, "fight_end", table)


class EndScene(Action):
    type: Literal["end_scene"] = "end_scene"
    who = "gm"

    def decide(self, character: Character, table: Table) -> TimePassed:
        return _passed(character, "scene_end", table)
