"""Side effects of a new ledger line on things other than the character's state."""

from characters import notices
from characters.access import Seat
from characters.models import Prompt
from characters.prompts import FIGHT
from characters.rolls import log_roll
from common.events import publish
from rules.emberwatch.actions.awards import XpAwarded
from rules.emberwatch.actions.bodily import DicedChange
from rules.emberwatch.actions.gifts import AssetReceived, ItemReceived
from rules.emberwatch.actions.rest import Rested
from rules.emberwatch.actions.sessions import Earning
from rules.emberwatch.combat.aiming import ally_health
from rules.emberwatch.sheet import Sheet

REST_CALLED = "rest"


def follow(seat: Seat, change: object) -> None:
    if isinstance(change, DicedChange):
        for record in change.records:
            log_roll(seat.user, record, character=seat.character)
    if isinstance(change, Rested) and seat.campaign:
        seat.character.prompts.filter(kind=REST_CALLED).delete()
    if isinstance(change, XpAwarded | Earning | AssetReceived | ItemReceived) and seat.campaign and not seat.is_owner:
        notices.tell(seat.character, f"{change.label}.")


def tell_allies(seat: Seat, before: Sheet) -> None:
    """Refresh the other sheets in a fight, which show this character's health in a word, if that word has changed."""
    if not seat.campaign or before.character.wounds == seat.state.wounds:
        return
    if ally_health(before.creature) != ally_health(seat.sheet.creature):
        marks = Prompt.objects.filter(kind=FIGHT, character__campaign=seat.campaign).exclude(character=seat.id)
        if allies := list(marks.values_list("character", flat=True)):
            publish(*(f"character:{ally}" for ally in allies))
