"""Actions for Instinct shifts, in which one Instinct rises and another falls."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.assets import asset_of, check_asset_room
from rules.emberwatch.character import Character
from rules.emberwatch.definitions import GROWTH, INSTINCTS, InstinctKey
from rules.emberwatch.dice.pools import MAX_ADVANTAGE
from rules.emberwatch.dice.records import Record
from rules.emberwatch.table import Table
from rules.emberwatch.wealth.assets import Asset
from rules.emberwatch.wealth.carrying import next_id
from rules.frozen import frozen
from rules.values import Line, Refusal, Value, Whole
from rules.words import joined

Occasion = Literal["bargain", "scene"]
OCCASIONS = frozen({"bargain": "Devil’s Bargain", "scene": "Scene shift"})
BargainDice = Annotated[Whole, Field(ge=0, le=MAX_ADVANTAGE)]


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
    # What a bargain brings with it: an Asset, and dice for the next roll.
    asset: Asset | None = None
    dice: BargainDice = 0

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
        return check_asset_room(character) if self.asset else None

    def stands(self, character: Character) -> bool:
        return not (self.check(character) or (self.asset and asset_of(character, self.asset.id)))

    def apply(self, character: Character) -> Character:
        instincts = character.instincts
        moved = {self.up: instincts[self.up] + 1, self.down: instincts[self.down] - 1}
        character = character.but(
            assets=(*character.assets, self.asset) if self.asset else character.assets,
            bargain_dice=min(MAX_ADVANTAGE, character.bargain_dice + self.dice),
        )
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
    asset: Line = ""
    dice: BargainDice = 0

    def decide(self, character: Character, table: Table) -> InstinctShifted | Refusal:
        asset = Asset(id=next_id(character), name=self.asset) if self.asset else None
        shift = InstinctShifted(**self.model_dump(exclude={"type", "asset"}), asset=asset)
        return shift.check(character) or shift


class ShiftOffer(Value):
    """The GM's offer of an extra shift.

    A bargain names both Instincts. A scene shift may suggest the one that rises, and the player picks the rest.
    """

    occasion: Occasion
    up: InstinctKey | None = None
    down: InstinctKey | None = None
    terms: Line = ""
    # What accepting a bargain brings: an Asset of this name, and this many dice on the next roll.
    asset: Line = ""
    dice: BargainDice = 0

    @property
    def benefit(self) -> str:
        asset, dice = (
            f"the Asset “{self.asset}”" * bool(self.asset),
            f"+{self.dice}D on the next roll" * bool(self.dice),
        )
        return joined(filter(None, (self.terms, asset, dice)))

    def check(self, character: Character) -> Refusal | None:
        if self.occasion == "scene":
            if self.asset or self.dice:
                return Refusal("bad_offer", "Only a Devil’s Bargain carries a benefit.")
            if self.down:
                return Refusal("bad_offer", "In a scene shift the player picks the Instinct that falls.")
            return check_rise(character, self.up) if self.up else None
        if not (self.up and self.down and self.benefit):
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
        offered_with = self.model_dump(include={"occasion", "asset", "dice"})
        return ExtraShift(up=up, down=down, reason=reason, terms=self.benefit[:200], **offered_with)


class BargainSpent(Change):
    type: Literal["bargain_spent"] = "bargain_spent"
    kind = "story"
    dice: BargainDice

    @property
    def label(self) -> str:
        return f"Rolled the {self.dice}D of a Devil’s Bargain"

    def stands(self, character: Character) -> bool:
        return character.bargain_dice > 0

    def apply(self, character: Character) -> Character:
        return character.but(bargain_dice=0)


class SpendBargain(Action):
    type: Literal["spend_bargain"] = "spend_bargain"
    who = "server"

    def decide(self, character: Character, table: Table) -> BargainSpent:
        return BargainSpent(dice=character.bargain_dice)


def spent_by(record: Record, character: Character) -> list[Action]:
    """The action that uses up a bargain's dice, if the character has any and this roll had them."""
    rolled_own_pool = record.kind not in ("free", "soak") and not (record.cast and record.cast.echo)
    return [SpendBargain()] if character.bargain_dice and rolled_own_pool else []
