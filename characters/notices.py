"""Notices: news for a player that needs no answer, such as a gift or an award of XP."""

from characters.access import Seat
from characters.models import Character
from common.events import publish

NOTICE = "notice"
# The GM's answer to a request.
ANSWER = "approval"
KINDS = (NOTICE, ANSWER)
MOST_KEPT = 8


def tell(character: Character, text: str) -> None:
    # Notices that a player never dismisses must not use up the room for what needs an answer.
    older = character.prompts.filter(kind=NOTICE).order_by("-created").values_list("pk", flat=True)[MOST_KEPT - 1 :]
    if surplus := list(older):
        character.prompts.filter(pk__in=surplus).delete()
    character.prompts.create(kind=NOTICE, data={"text": text})


def dismiss_all(seat: Seat) -> None:
    seat.require_owner().character.prompts.filter(kind__in=KINDS).delete()
    publish(*seat.character.topics)
