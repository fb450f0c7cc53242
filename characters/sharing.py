"""Share links: a read-only sheet for anyone who has its address."""

import secrets

from django.shortcuts import get_object_or_404

from characters.access import Seat
from characters.models import Character


def set_shared(seat: Seat, shared: bool) -> None:
    """Create or revoke the character's share link. Sharing again after revoking gives a new address."""
    character = seat.require_owner().character
    character.share_token = (character.share_token or secrets.token_urlsafe(18)) if shared else None
    character.save(update_fields=["share_token"])


def shared_character(token: str) -> Character:
    finished = Character.objects.filter(deleted=None).exclude(ledger=None).select_related("ledger", "campaign")
    return get_object_or_404(finished, share_token=token)
