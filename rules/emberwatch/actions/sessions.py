"""What a campaign does to a character: a session's award, its correction, and the rule for levels past the table."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.character import MAX_XP, Character
from rules.emberwatch.combat import vitals
from rules.emberwatch.definitions import GROWTH
from rules.emberwatch.growth.levels import level_at
from rules.emberwatch.house_rules import FurtherLevelXp
from rules.emberwatch.table import Table
from rules.values import Refusal, Whole
from rules.words import counted, joined

SessionNumber = Annotated[Whole, Field(ge=1, le=MAX_XP)]
SessionXp = Annotated[Whole, Field(ge=0, le=1000)]
SessionShifts = Annotated[Whole, Field(ge=1, le=2)]


def _check_survives(change: Change, character: Character) -> Refusal | None:
    """Refuse a change that would kill the character by taking a level, and with it maximum HP."""
    if vitals.settle(change.apply(character)).wounds.dead and not character.wounds.dead:
        return Refusal("would_kill", f"{character.name} is too badly hurt to lose a level. Heal them first.")
    return None


class Earning(Change):
    kind = "award"
    xp: int
    shifts: int = 0

    def stands(self, character: Character) -> bool:
        return 0 <= character.xp_earned + self.xp <= MAX_XP

    def apply(self, character: Character) -> Character:
        """Add the XP and shifts, which may be negative.

        What was already spent stays bought, and is owed: the next award pays it off.
        """
        return character.but(
            xp_earned=character.xp_earned + self.xp,
            xp_unspent=character.xp_unspent + self.xp,
            shifts_left=character.shifts_left + self.shifts,
        )

    def check(self, character: Character) -> Refusal | None:
        if not self.stands(character):
            return Refusal("xp_limit", f"{character.name}’s earned XP must stay between 0 and {MAX_XP:,}.")
        return _check_survives(self, character)


class SessionAwarded(Earning):
    type: Literal["session_awarded"] = "session_awarded"
    session: SessionNumber
    xp: SessionXp
    shifts: SessionShifts

    @property
    def label(self) -> str:
        return f"Session {self.session}: earned {self.xp} XP and {counted(self.shifts, 'Instinct shift')}"


class SessionCorrected(Earning):
    type: Literal["session_corrected"] = "session_corrected"
    session: SessionNumber
    xp: Annotated[Whole, Field(ge=-MAX_XP, le=MAX_XP)]
    shifts: Annotated[Whole, Field(ge=-1000, le=1000)]
    # The number of the line that this corrects: the award, or its latest correction.
    corrects: Annotated[Whole, Field(ge=1)]

    @property
    def rests_on(self) -> int:
        return self.corrects

    @property
    def label(self) -> str:
        amounts = ((self.xp, f"{abs(self.xp)} XP"), (self.shifts, counted(abs(self.shifts), "Instinct shift")))
        parts = (f"{words} {'more' if amount > 0 else 'less'}" for amount, words in amounts if amount)
        return f"Session {self.session} corrected: {joined(parts)}"


class CaughtUp(Earning):
    type: Literal["caught_up"] = "caught_up"
    xp: Annotated[Whole, Field(ge=1, le=MAX_XP)]
    shifts: Literal[0] = 0

    @property
    def label(self) -> str:
        return f"Brought level with the party: earned {self.xp} XP"


def catch_ups_left(lines: Iterable[tuple[int, object]]) -> dict[int, int]:
    """Map each catch-up's line number to the XP that it still gives after its corrections."""
    left = {}
    for number, change in lines:
        if isinstance(change, CaughtUp):
            left[number] = change.xp
        elif isinstance(change, SessionCorrected) and change.corrects in left:
            left[change.corrects] += change.xp
    return left


def catch_up_corrections(session: int, lost: int, lead: int, catch_ups: Mapping[int, int]) -> list[SessionCorrected]:
    """Build the corrections that reduce a latecomer's catch-up XP after a session's award is lowered.

    They take back the lesser of `lost`, the XP that the session's players lost, and the latecomer's `lead` over them.
    """
    owed, corrections = min(lost, lead), []
    for line, xp in catch_ups.items():
        if (less := min(owed, xp)) > 0:
            corrections.append(SessionCorrected(session=session, xp=-less, shifts=0, corrects=line))
            owed -= less
    return corrections


class Earn(Action):
    type: Literal["earn"] = "earn"
    who = "server"
    earning: SessionAwarded | SessionCorrected

    def decide(self, character: Character, table: Table) -> Earning | Refusal:
        return self.earning.check(character) or self.earning


class CatchUp(Action):
    type: Literal["catch_up"] = "catch_up"
    who = "server"
    # What the party has earned.
    earned: int

    def decide(self, character: Character, table: Table) -> CaughtUp | Refusal:
        if not character.active:
            return Refusal("inactive", f"{character.name} no longer adventures, and earns no XP.")
        if character.xp_earned >= self.earned:
            return Refusal("unchanged", f"{character.name} is already level with the party.")
        return CaughtUp(xp=self.earned - character.xp_earned)


class LevelRuleChanged(Change):
    type: Literal["level_rule_changed"] = "level_rule_changed"
    kind = "gm"
    irreversible = "That line follows the campaign’s house rules. Change the rule instead."
    further_level_xp: FurtherLevelXp | None
    # Whether levels that the new rule would not give are lost.
    recount: bool = False

    @property
    def label(self) -> str:
        last, each = len(GROWTH.levels), self.further_level_xp
        rule = f"each level past {last} takes {each} XP" if each else f"no new levels past {last}"
        return f"House rule: {rule}" + (", and levels are recounted" if self.recount else "")

    def apply(self, character: Character) -> Character:
        keeps = not self.recount and character.level > level_at(character.xp_earned, self.further_level_xp)
        return character.but(further_level_xp=self.further_level_xp, level_kept=character.level if keeps else 0)


class FollowLevelRule(Action):
    type: Literal["follow_level_rule"] = "follow_level_rule"
    who = "server"
    recount: bool = False

    def decide(self, character: Character, table: Table) -> LevelRuleChanged | Refusal:
        change = LevelRuleChanged(further_level_xp=table.rules.further_level_xp, recount=self.recount)
        return _check_survives(change, character) or change
