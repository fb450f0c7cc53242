"""The hits, spells and called Rests that wait on a sheet."""

from django.db import transaction

from accounts.models import User
from characters import prompts
from characters.access import Seat
from characters.aftermath import REST_CALLED
from characters.models import Prompt
from play import hits, sending
from rules.values import ANSWERED, Refused

KINDS = (hits.WAITING, hits.ROLLED, sending.SPELL, REST_CALLED)


def waiting(seat: Seat) -> list[Prompt]:
    return list(seat.require_actor().character.prompts.filter(kind__in=KINDS))


@transaction.atomic
def dismiss(user: User, character_id: str, prompt_id: str) -> None:
    """Remove a waiting hit, spell or Rest without applying it. Any dice that were rolled for it stay in the log."""
    seat = hits.actor_seat(user, character_id)
    kind = next((prompt.kind for prompt in waiting(seat) if prompt.pk == prompt_id), None)
    if kind is None:
        raise Refused(ANSWERED)
    prompts.take(seat, prompt_id, kind)
