"""Extra Instinct shifts, which need both sides: the GM offers and the player answers, or the player asks the GM."""

from typing import Literal

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts.models import User
from campaigns.access import gm_of
from characters import prompts
from characters.access import Seat, party_seats
from characters.models import Approval, Prompt
from characters.writing import Outcome, act, locked_seat
from common import limits
from common.events import publish
from rules.emberwatch.actions.shifts import ExtraShift, Shift, ShiftOffer
from rules.emberwatch.definitions import InstinctKey
from rules.values import Line, Refusal, Refused, Value

KIND = "shift"
NO_GM = Refusal("no_campaign", "Outside a campaign you are your own GM, and can shift as often as you like.")


class Answer(Value):
    answer: Literal["accept", "decline"]
    up: InstinctKey | None = None
    down: InstinctKey | None = None
    reason: Line = ""


def offer(seat: Seat, terms: ShiftOffer) -> Prompt:
    if not seat.as_gm:
        raise PermissionDenied("Only the GM can offer a shift.")
    if refusal := terms.check(seat.state) if seat.campaign else NO_GM:
        raise Refused(refusal)
    return prompts.send(seat.character, KIND, terms.model_dump())


@transaction.atomic
def offer_to_party(user: User, campaign_id: str, terms: ShiftOffer) -> list[Prompt]:
    """Offer a shift to every active character in the campaign who could take it."""
    seats = [
        seat for seat in party_seats(gm_of(user, campaign_id)) if not seat.character.is_draft and seat.state.active
    ]
    if not seats:
        raise Refused(Refusal("empty_party", "Nobody in the party can be offered a shift."))
    able = [seat for seat in seats if not terms.check(seat.state)]
    return [offer(seat, terms) for seat in able or seats]


@transaction.atomic
def answer(user: User, character_id: str, prompt_id: str, reply: Answer) -> Outcome | None:
    """Accept or decline an offered shift. Only the player can accept; the GM can decline, which withdraws the offer."""
    seat = locked_seat(user, character_id).require_sight()
    if reply.answer == "accept":
        seat.require_owner()
    terms = ShiftOffer.model_validate(prompts.take(seat, prompt_id, KIND).data)
    if reply.answer == "decline":
        if terms.occasion == "bargain" and not seat.is_gm:
            prompts.send(seat.character, prompts.DECLINED, {"benefit": terms.benefit, "reason": reply.reason})
        return None
    shift = terms.accepted(reply.up, reply.down, reply.reason)
    if isinstance(shift, Refusal):
        raise Refused(shift)
    return act(user, character_id, shift)


@transaction.atomic
def ask(user: User, character_id: str, request: Shift) -> Approval:
    """Ask the GM for an extra shift, as a request that waits for approval."""
    seat = locked_seat(user, character_id).require_sight().require_owner()
    if seat.campaign is None:
        raise Refused(NO_GM)
    action = ExtraShift(**request.model_dump())
    shift = action.decide(seat.state, seat.table)
    if isinstance(shift, Refusal):
        raise Refused(shift)
    if any(approval.action["type"] == action.type for approval in seat.waiting):
        raise Refused(Refusal("already_waiting", "You have already asked for a scene shift. Wait for the GM’s answer."))
    limits.APPROVALS.check(len(seat.waiting))
    publish(*seat.character.topics)
    label = f"a scene shift ({shift.but(occasion=None).label})"
    return seat.character.approvals.create(campaign=seat.campaign, action=action.model_dump(), label=label)
