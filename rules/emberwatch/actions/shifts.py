"""Instinct shifts: one rises and another falls."""

from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import Character
from rules.emberwatch.definitions import GROWTH, INSTINCTS, InstinctKey
from rules.emberwatch.table import Table
from rules.frozen import frozen
from rules.values import Line, Refusal, Value

Occasion = Literal["bargain", "scene"]
OCCASIONS = frozen({"bargain": "Devil’s Bargain", "scene": "Scene shift"})


def check_rise(character: Character, instinct: str) -> Refusal | None:
    if character.instincts[instinct] >= GROWTH.max_instinct:
        return Refusal("instinct_cap", f"{INSTINCTS[instinct].name} cannot go past {GROWTH.max_instinct}.")
    return None


class Shift(Value):
    up: InstinctKey
    down: InstinctKey
    reason: Line = ""


class InstinctShifted(Shift, Change):
    type: Literal["instinct_shifted"] = "instinct_shifted"
    kind = "shift"
    # Whether it used one of the shifts that sessions allow.
    counted: bool = False
    # For an extra shift that the GM allowed: which kind, and the benefit or the scene in the GM's words.
    occasion: Occasion | None = None
    terms: Line = ""

    @property
    def label(self) -> str:
        shift = f"{INSTINCTS[self.up].name} up, {INSTINCTS[self.down].name} down"
        return f"{shift}: {self.why}" if self.why else shift

    @property
    def why(self) -> str:
        if not self.occasion:
            return self.reason
        occasion = OCCASIONS[self.occasion] + (f" ({self.terms})" if self.terms else "")
        return f"{occasion}. {self.reason}" if self.reason else occasion

    def check(self, character: Character) -> Refusal | None:
        if self.up == self.down:
            return Refusal("same_instinct", "A shift raises one Instinct and lowers a different one.")
        if refusal := check_rise(character, self.up):
            return refusal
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


class ShiftInstinct(Shift, Action):
    type: Literal["shift_instinct"] = "shift_instinct"
    who = "owner"

    def decide(self, character: Character, table: Table) -> InstinctShifted | Refusal:
        shift = InstinctShifted(up=self.up, down=self.down, reason=self.reason, counted=table.in_campaign)
        return shift.check(character) or shift


class ExtraShift(Shift, Action):
    """A shift that both the player and the GM have agreed to. It uses none of the session's allowance."""

    type: Literal["extra_shift"] = "extra_shift"
    who = "server"
    occasion: Occasion = "scene"
    terms: Line = ""

    def decide(self, character: Character, table: Table) -> InstinctShifted | Refusal:
        shift = InstinctShifted(**self.model_dump(exclude={"type"}))
        return shift.check(character) or shift


class ShiftOffer(Value):
    """The GM's offer of an extra shift.

    A bargain names both Instincts. A scene shift may suggest the one that rises, and the player picks the rest.
    """

    occasion: Occasion
    up: InstinctKey | None = None
    down: InstinctKey | None = None
    terms: Line = ""

    def check(self, character: Character) -> Refusal | None:
        if self.occasion == "scene":
            if self.down:
                return Refusal("bad_offer", "In a scene shift the player picks the Instinct that falls.")
            return check_rise(character, self.up) if self.up else None
        if not (self.up and self.down and self.terms):
            return Refusal(
                "bad_offer", "A Devil’s Bargain names the Instinct that rises, the one that falls and the benefit."
            )
        return InstinctShifted(up=self.up, down=self.down).check(character)

    def accepted(self, up: str | None, down: str | None, reason: str) -> ExtraShift | Refusal:
        for offered, chosen in ((self.up, up), (self.down, down)):
            if offered and chosen and offered != chosen:
                return Refusal(
                    "bad_answer", f"That offer is about {INSTINCTS[offered].name}. Take it as it is, or decline."
                )
        up, down = self.up or up, self.down or down
        if not (up and down):
            return Refusal("bad_answer", f"Pick the Instinct that {'falls' if up else 'rises'}.")
        return ExtraShift(up=up, down=down, reason=reason, occasion=self.occasion, terms=self.terms)
