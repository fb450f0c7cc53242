"""Actions that award XP."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import MAX_XP, Character
from rules.emberwatch.table import Table
from rules.values import Line, Refusal, Whole

Award = Annotated[Whole, Field(ge=1, le=1000)]
PastXp = Annotated[Whole, Field(ge=1, le=10_000)]
_TOO_MUCH = Refusal("xp_limit", f"Nobody can earn more than {MAX_XP:,} XP.")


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
        return award if award.stands(character) else _TOO_MUCH


class PastXpCredited(Change):
    type: Literal["past_xp_credited"] = "past_xp_credited"
    kind = "award"
    amount: PastXp

    @property
    def label(self) -> str:
        return f"Brought {self.amount:,} XP from earlier play"

    def stands(self, character: Character) -> bool:
        return character.xp_earned + self.amount <= MAX_XP

    def apply(self, character: Character) -> Character:
        return character.but(xp_earned=character.xp_earned + self.amount, xp_unspent=character.xp_unspent + self.amount)


class CreditPastXp(Action):
    """Credit the XP that a character earned before they were entered here. It may be more than one award can."""

    type: Literal["credit_past_xp"] = "credit_past_xp"
    who = "gm"
    amount: PastXp

    def decide(self, character: Character, table: Table) -> PastXpCredited | Refusal:
        credit = PastXpCredited(amount=self.amount)
        return credit if credit.stands(character) else _TOO_MUCH
