"""The hits, spells and called Rests that wait on a sheet."""

from django.db import transaction

from accounts.models import User
from characters import incoming, prompts
from characters.access import Seat
from characters.models import Prompt
from characters.side_effects import REST_CALLED
from characters.writing import Outcome, act
from play import hits
from rules.emberwatch.actions.discards import Discard
from rules.emberwatch.combat.hits import Blow
from rules.values import ANSWERED, Refused

INCOMING = (incoming.WAITING, incoming.ROLLED, incoming.SPELL)
KINDS = (*INCOMING, REST_CALLED)


def waiting(seat: Seat) -> list[Prompt]:
    kinds = (*KINDS, prompts.DECLINED) if seat.is_gm else KINDS
    return list(seat.require_actor().character.prompts.filter(kind__in=kinds))


@transaction.atomic
def dismiss(user: User, character_id: str, prompt_id: str) -> Outcome | None:
    """Remove a waiting hit, spell or Rest without applying it. Any dice that were rolled for it stay in the log.

    Discarding what someone else sent is a ledger line, whose undoing makes it wait again.
    """
    seat = hits.actor_seat(user, character_id)
    kind = next((prompt.kind for prompt in waiting(seat) if prompt.pk == prompt_id), None)
    if kind is None:
        raise Refused(ANSWERED)
    prompt = prompts.take(seat, prompt_id, kind)
    what = incoming.held_by(prompt) if kind in INCOMING and seat.campaign else None
    if what is None or (isinstance(what, Blow) and not what.waited):
        return None
    return act(user, character_id, Discard(what=what))
