"""Side effects of a new ledger line on things other than the character's state."""

from characters.access import Seat
from characters.rolls import log_roll
from rules.emberwatch.actions.bodily import DicedChange
from rules.emberwatch.actions.rest import Rested

REST_CALLED = "rest"


def follow(seat: Seat, change: object) -> None:
    if isinstance(change, DicedChange):
        for record in change.records:
            log_roll(seat.user, record, character=seat.character)
    if isinstance(change, Rested) and seat.campaign:
        seat.character.prompts.filter(kind=REST_CALLED).delete()
