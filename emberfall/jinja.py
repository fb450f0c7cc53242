"""Globals for Emberfall's templates, with the numbers of its rules that they quote."""

from typing import Any

from accounts.models import User
from common.bounds import by_name
from emberfall import access
from emberfall.models import SavedParty
from rules.emberfall.actions.equipment import SetPrice
from rules.emberfall.actions.growth import Award
from rules.emberfall.actions.health import BREATHER_DIE, StoryEvent
from rules.emberfall.actions.legend import FindLegendary
from rules.emberfall.actions.tales import why_it_waits
from rules.emberfall.actions.testing import RollStrike
from rules.emberfall.actions.trade import Loot
from rules.emberfall.creation import STANDARD_SPREAD
from rules.emberfall.definitions import DIFFICULTIES, NUMBERS
from rules.emberfall.enemies import LONE_DAMAGE, MAX_FOES, Enemy
from rules.emberfall.figures import FOLK_BONUS, LEGEND_SKILL_USES
from rules.emberfall.game import EMBERFALL
from rules.emberfall.gear import FISTS
from rules.emberfall.market import MOOD_DICE, MOOD_DIE, MOST_MOOD, TOWNS
from rules.emberfall.party import Party, Switches
from rules.emberfall.powers import Part


def why_not(party: Party, action: str, /, **fields: Any) -> str:
    """The sentence that the action would be refused with, if any."""
    refusal = EMBERFALL.read_action({"type": action, **fields}).refusal(party)  # type: ignore[union-attr]
    return refusal.message if refusal else ""


def latest_parties(user: User, most: int) -> list[tuple[SavedParty, Party]]:
    return [(saved, saved.read()) for saved in access.playable(user)[:most]]


GLOBALS = {
    "BREATHER_DIE": BREATHER_DIE,
    "FISTS": FISTS,
    "FOLK_BONUS": FOLK_BONUS,
    "LEGEND_SKILL_USES": LEGEND_SKILL_USES,
    "LONE_DAMAGE": LONE_DAMAGE,
    "MAX_FOES": MAX_FOES,
    "MOOD_DICE": MOOD_DICE,
    "MOOD_DIE": MOOD_DIE,
    "MOST_MOOD": MOST_MOOD,
    "NUMBERS": NUMBERS,
    "STANDARD_SPREAD": STANDARD_SPREAD,
    "TEST_DIFFICULTIES": DIFFICULTIES,
    "TOWNS": TOWNS,
    "latest_parties": latest_parties,
    "why_it_waits": why_it_waits,
    "why_not": why_not,
    **by_name(Award, Enemy, FindLegendary, Loot, Part, RollStrike, SetPrice, StoryEvent, Switches),
}
