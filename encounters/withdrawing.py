"""Undoes the effects of an enemy's attack, or of its defeat, on the sheets and the roll log."""

from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.db.models import Q

from characters.models import Prompt
from characters.writing import act
from encounters.loading import LoadedFight
from ledger.history import undone
from ledger.models import LedgerEntry
from rules.engine import Undo
from rules.values import Refused


def withdraw_attack(loaded: LoadedFight, roll_id: str) -> None:
    """Take back an enemy's attack: remove its waiting hits, undo those that landed, and strike its roll through.

    The caller holds the locks.
    """
    campaign, user = loaded.campaign, loaded.member.user
    # Not only the active characters: the hit may have killed one.
    recent = LedgerEntry.objects.filter(
        ledger__character__campaign=campaign, ledger__character__deleted=None, created__gte=loaded.row.round_began
    )
    landed = Q(change__blow__hit__roll=roll_id) | Q(change__working__roll=roll_id)
    for line in recent.filter(landed).select_related("ledger__character"):
        if line.number not in undone(line.ledger):
            seat = act(user, line.ledger.character.pk, Undo(entry=line.number)).seat
            loaded.seats[seat.id] = seat
    # Last, as undoing a hit makes it wait again.
    waiting = Q(data__roll=roll_id) | Q(data__hit__roll=roll_id) | Q(data__working__roll=roll_id)
    Prompt.objects.filter(waiting, character__campaign=campaign).delete()
    for roll in campaign.rolls.filter(pk=roll_id):
        roll.data = roll.data | {"taken_back": True}
        roll.save(update_fields=["data"])


def withdraw_tokens(loaded: LoadedFight, enemy_id: str) -> None:
    """Undoes what Talents gained from an enemy's fall. A token that is spent, or not this user's to undo, stays."""
    gains = LedgerEntry.objects.filter(ledger__character__in=list(loaded.seats), kind="talent", change__felled=enemy_id)
    for line in gains.filter(created__gte=loaded.row.last_round_began).select_related("ledger__character"):
        with suppress(Refused, PermissionDenied):
            seat = act(loaded.member.user, line.ledger.character.pk, Undo(entry=line.number)).seat
            loaded.seats[seat.id] = seat
