"""Side effects of a new ledger line on things other than the character's state."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404

from campaigns.discord import announce
from campaigns.models import Roll
from characters import incoming, notices
from characters.access import Seat
from characters.models import Character, Prompt
from characters.models.prompts import FIGHT
from characters.rolls import amend, log_roll, strike_through
from common.events import publish
from common.queries import prepared
from ledger.models import LedgerEntry
from rules.emberwatch.actions.awards import XpAwarded
from rules.emberwatch.actions.bodily import DicedChange
from rules.emberwatch.actions.conditions import SpellReceived
from rules.emberwatch.actions.discards import Discarded
from rules.emberwatch.actions.gifts import AssetReceived, ItemReceived
from rules.emberwatch.actions.lash import LashResolved
from rules.emberwatch.actions.rest import Rested
from rules.emberwatch.actions.sessions import Earning
from rules.emberwatch.actions.wounds import HitTaken
from rules.emberwatch.combat.aiming import ally_health
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.sheet import Sheet

REST_CALLED = "rest"


def follow(seat: Seat, change: object) -> None:
    if isinstance(change, DicedChange):
        for record in change.records:
            log_roll(seat.user, record.but(entry=seat.ledger.length), character=seat.character)
    if isinstance(change, Rested) and seat.campaign:
        seat.character.prompts.filter(kind=REST_CALLED).delete()
    if isinstance(change, XpAwarded | Earning | AssetReceived | ItemReceived) and seat.campaign and not seat.is_owner:
        notices.tell(seat.character, f"{change.label}.")
    if isinstance(change, LashResolved):
        _send_lash(seat, change)
        if (roll := _log_lash(seat, change, change.outcome.text)) and not roll.hidden:
            announce(seat.campaign, "rolls", roll.name, change.label)


def follow_undo(seat: Seat, entry: LedgerEntry) -> None:
    """Restore the prompts that undone lines answered, and strike their rolls through."""
    for roll in seat.character.rolls.filter(data__entry__in=entry.undoes):
        strike_through(roll)
    for line in seat.ledger.entries.filter(number__in=entry.undoes, kind__in=("wound", "condition", "lash")):
        change = line.read_change(EMBERWATCH)
        if isinstance(change, LashResolved):
            _log_lash(seat, change, "")
            if seat.campaign and change.hit:
                sent = Prompt.objects.filter(character__campaign=seat.campaign, data__roll=change.hit.roll)
                sent.delete()
        elif seat.campaign is None:
            continue
        elif isinstance(change, Discarded):
            incoming.leave(seat.character, change.what)
        elif isinstance(change, HitTaken) and change.blow.waited:
            incoming.leave(seat.character, change.blow.hit)
        # A party member's spell can be sent again from its roll, but an enemy's cannot.
        elif isinstance(change, SpellReceived) and change.working.from_enemy:
            incoming.leave(seat.character, change.working)


def _send_lash(seat: Seat, change: LashResolved) -> None:
    if not (seat.campaign and change.hit):
        return
    party = Character.objects.filter(campaign=seat.campaign, deleted=None).exclude(ledger=None)
    struck = list(party.filter(pk__in=change.targets)) if change.targets else [seat.character]
    if len(struck) < len(change.targets):
        raise Http404
    for character in struck:
        incoming.send_hit(character, change.hit)


def _log_lash(seat: Seat, change: LashResolved, text: str) -> Roll | None:
    """Record a Lash's outcome on the roll that cast the spell, if that roll is still in the log."""
    roll = seat.character.rolls.filter(pk=change.lash.roll).first()
    if roll and roll.record.cast:
        amend(roll, roll.record.but(cast=roll.record.cast.but(lash=text)))
    return roll


@prepared
def _fighting_beside(campaign_id: str, character_id: str) -> "QuerySet[Any, tuple[str]]":
    marks = Prompt.objects.filter(kind=FIGHT, character__campaign=campaign_id).exclude(character=character_id)
    return marks.order_by().values_list("character")


def tell_allies(seat: Seat, before: Sheet) -> None:
    """Refresh allies' sheets in a fight when this character's one-word health, which they show, has changed."""
    if not seat.campaign or before.character.wounds == seat.state.wounds:
        return
    is_news = ally_health(before.creature) != ally_health(seat.sheet.creature)
    if is_news and (allies := _fighting_beside(seat.campaign.pk, seat.id)):
        publish(*(f"character:{ally}" for (ally,) in allies))
