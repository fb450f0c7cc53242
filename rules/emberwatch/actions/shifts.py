"""Instinct shifts: one rises and another falls."""

from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import Character
from rules.emberwatch.table import Table
from rules.emberwatch.tables import GROWTH, INSTINCTS, InstinctKey
from rules.values import Line, Refusal


class InstinctShifted(Change):
    type: Literal["instinct_shifted"] = "instinct_shifted"
    kind = "shift"
    up: InstinctKey
    down: InstinctKey
    reason: Line = ""
    # Whether it used one of the shifts that sessions allow.
    counted: bool = False

    @property
    def label(self) -> str:
        shift = f"{INSTINCTS[self.up].name} up, {INSTINCTS[self.down].name} down"
        return f"{shift}: {self.reason}" if self.reason else shift

    def check(self, character: Character) -> Refusal | None:
        if self.up == self.down:
            return Refusal("same_instinct", "A shift raises one Instinct and lowers a different one.")
        if character.instincts[self.up] >= GROWTH.max_instinct:
            return Refusal("instinct_cap", f"{INSTINCTS[self.up].name} cannot go past {GROWTH.max_instinct}.")
        if character.instincts[self.down] <= 0:
            return Refusal("instinct_floor", f"{INSTINCTS[self.down].name} is at 0 and cannot fall.")
        if self.counted and character.shifts_left <= 0:
            return Refusal("no_shifts", "You have no Instinct shift left: the next session will allow another.")
        return None

    def stands(self, character: Character) -> bool:
        return not self.check(character)

    def apply(self, character: Character) -> Character:
        instincts = character.instincts
        moved = {self.up: instincts[self.up] + 1, self.down: instincts[self.down] - 1}
        return character.but(instincts=instincts | moved, shifts_left=character.shifts_left - self.counted)


class ShiftInstinct(Action):
    type: Literal["shift_instinct"] = "shift_instinct"
    who = "owner"
    up: InstinctKey
    down: InstinctKey
    reason: Line = ""

    def decide(self, character: Character, table: Table) -> InstinctShifted | Refusal:
        shift = InstinctShifted(up=self.up, down=self.down, reason=self.reason, counted=table.in_campaign)
        return shift.check(character) or shift
