"""Roll calls, in which the GM asks everyone for a roll."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Member, Roll, RollCall
from characters import prompts
from characters.access import Seat
from characters.models import Character, Prompt
from characters.rolls import visible_rolls
from common import limits
from common.events import publish
from common.queries import prepared
from play.party import active_seats
from rules.emberwatch.dice.roll_plans import Request


class CallOrder(Request):
    hidden: bool = False


@transaction.atomic
def ask_everyone(gm: Member, order: CallOrder) -> RollCall:
    calls = gm.campaign.roll_calls
    limits.ROLL_CALLS.check(calls.count())
    call = calls.create(data=order.model_dump(mode="json", exclude={"hidden"}), hidden=order.hidden)
    for seat in active_seats(gm):
        ask(seat.character, call)
    publish(gm.campaign.topic, kind="roll")
    return call


def ask(character: Character, call: RollCall) -> None:
    request = call.request
    asking = {
        "call": call.pk,
        "title": request.title,
        **request.model_dump(include={"label", "difficulty", "instinct"}),
    }
    prompts.send(character, "roll", asking)


def prompts_for(call: RollCall) -> QuerySet[Prompt]:
    return Prompt.objects.filter(kind="roll", character__campaign=call.campaign_id, data__call=call.pk)


@transaction.atomic
def close_call(gm: Member, call_id: str) -> None:
    """Close a roll call and remove its prompts. Its answers stay in the log."""
    call = get_object_or_404(gm.campaign.roll_calls, pk=call_id)
    prompts_for(call).delete()
    call.delete()
    publish(gm.campaign.topic, kind="roll")


class Answer(NamedTuple):
    seat: Seat
    # None while it is awaited, and also when this user may not see it.
    roll: Roll | None


@prepared
def _calls(campaign_id: str) -> QuerySet[RollCall]:
    return RollCall.objects.filter(campaign=campaign_id)


def open_calls(member: Member, active: Iterable[Seat] | None = None) -> list[tuple[RollCall, list[Answer]]]:
    """List the open calls, newest first. Pass the `active` characters' seats if they are loaded already."""
    calls = _calls(member.campaign_id)
    if not calls:
        return []
    rolls = {(roll.call_id, roll.character_id): roll for roll in visible_rolls(member.user).filter(call__in=calls)}
    party = active_seats(member) if active is None else list(active)
    return [(call, [Answer(seat, rolls.get((call.pk, seat.id))) for seat in party]) for call in calls]
