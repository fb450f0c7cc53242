"""Globals for Emberfall's templates, with the numbers of its rules that they quote."""

from typing import Any

from accounts.models import User
from emberfall import access
from emberfall.models import SavedParty
from rules.emberfall.actions.health import BREATHER_DIE
from rules.emberfall.actions.tales import why_it_waits
from rules.emberfall.creation import STANDARD_SPREAD
from rules.emberfall.definitions import DIFFICULTIES, NUMBERS
from rules.emberfall.enemies import MAX_FOES
from rules.emberfall.game import EMBERFALL
from rules.emberfall.market import MOST_MOOD, TOWNS
from rules.emberfall.party import Party


def why_not(party: Party, action: str, /, **fields: Any) -> str:
    """The sentence that the action would be refused with, if any."""
    refusal = EMBERFALL.read_action({"type": action, **fields}).refusal(party)  # type: ignore[union-attr]
    return refusal.message if refusal else ""


def latest_parties(user: User, most: int) -> list[tuple[SavedParty, Party]]:
    return [(saved, saved.read()) for saved in access.playable(user)[:most]]


GLOBALS = {
    "BREATHER_DIE": BREATHER_DIE,
    "MAX_FOES": MAX_FOES,
    "MOST_MOOD": MOST_MOOD,
    "NUMBERS": NUMBERS,
    "STANDARD_SPREAD": STANDARD_SPREAD,
    "TEST_DIFFICULTIES": DIFFICULTIES,
    "TOWNS": TOWNS,
    "latest_parties": latest_parties,
    "why_it_waits": why_it_waits,
    "why_not": why_not,
}
