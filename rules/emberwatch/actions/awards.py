"""Actions that award XP."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import MAX_XP, Character
from rules.emberwatch.table import Table
from rules.values import Line, Refusal, Whole

Award = Annotated[Whole, Field(ge=1, le=1000)]


class XpAwarded(Change):
    type: Literal["xp_awarded"] = "xp_awarded"
    kind = "award"
    amount: Award
    reason: Line = ""

    @property
    def label(self) -> str:
        return f"Earned {self.amount} XP" + (f": {self.reason}" if self.reason else "")

    def stands(self, character: Character) -> bool:
        return character.xp_earned + self.amount <= MAX_XP

    def apply(self, character: Character) -> Character:
        return character.but(xp_earned=character.xp_earned + self.amount, xp_unspent=character.xp_unspent + self.amount)


class AwardXp(Action):
    type: Literal["award_xp"] = "award_xp"
    who = "gm"
    amount: Award
    reason: Line = ""

    def decide(self, character: Character, table: Table) -> XpAwarded | Refusal:
        award = XpAwarded(amount=self.amount, reason=self.reason)
        return award if award.stands(character) else Refusal("xp_limit", f"Nobody can earn more than {MAX_XP:,} XP.")
