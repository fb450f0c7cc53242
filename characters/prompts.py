"""Prompts: sending a player something to answer, and making sure that it is answered only once."""

from typing import Any

from django.db.models import QuerySet

from characters.access import Seat
from characters.models import Character, Prompt
from common import limits
from common.events import publish
from common.queries import prepared
from rules.values import ANSWERED, Refused

# The one kind that is for the GM: the player has turned a Devil's Bargain down.
DECLINED = "declined"


@prepared
def _prompts(character_id: str) -> QuerySet[Prompt]:
    return Prompt.objects.filter(character=character_id)


def send(character: Character, kind: str, data: dict[str, Any]) -> Prompt:
    limits.PROMPTS.check(character.prompts.count())
    publish(*character.topics)
    return character.prompts.create(kind=kind, data=data)


def waiting(seat: Seat) -> list[Prompt]:
    found = _prompts(seat.id) if seat.campaign and seat.may_act else []
    return [prompt for prompt in found if seat.is_gm or prompt.kind != DECLINED]


def find(seat: Seat, prompt_id: str, kind: str) -> Prompt:
    prompt = seat.require_actor().character.prompts.filter(pk=prompt_id, kind=kind).first()
    if prompt is None:
        raise Refused(ANSWERED)
    return prompt


def take(seat: Seat, prompt_id: str, kind: str) -> Prompt:
    """Remove a prompt and return it.

    Call it in the transaction that acts on the answer: of two answers at once, one is refused.
    """
    prompt = find(seat, prompt_id, kind)
    deleted, _ = Prompt.objects.filter(pk=prompt.pk).delete()
    if not deleted:
        raise Refused(ANSWERED)
    publish(*seat.character.topics)
    return prompt
