"""The Breaths that a character has taken, read back from the ledger."""

from datetime import datetime

from pydantic import BaseModel

from characters.access import Seat
from ledger.history import undone
from rules.emberwatch.actions.rest import BreathTaken
from rules.emberwatch.game import EMBERWATCH

MOST_SHOWN = 200


class JournalLine(BaseModel):
    entry: int
    when: datetime
    session: str
    partner: str
    topic: str
    line: str


def journal(seat: Seat) -> list[JournalLine]:
    """List the character's latest Breaths, newest first."""
    entries = seat.ledger.entries.filter(kind=BreathTaken.kind, change__type="breath_taken")
    return [
        JournalLine(entry=entry.number, when=entry.created, session=entry.session_name, **entry.content(EMBERWATCH))
        for entry in entries.exclude(number__in=undone(seat.ledger)).order_by("-number")[:MOST_SHOWN]
    ]
