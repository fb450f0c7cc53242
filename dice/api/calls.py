"""API routes for the GM's calls for a roll."""

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel

from accounts.access import current_user
from campaigns.access import gm_of, member_of
from campaigns.models import RollCall
from dice import calls
from dice.api.rolls import LoggedRoll, logged

router = Router()


class CallAnswer(BaseModel):
    character: str
    name: str
    roll: LoggedRoll | None


class OpenCall(calls.CallOrder):
    id: str
    answers: list[CallAnswer]


def _described(call: RollCall, answers: list[calls.Answer]) -> OpenCall:
    told = [CallAnswer(character=seat.id, name=seat.state.name, roll=roll and logged(roll)) for seat, roll in answers]
    return OpenCall(id=call.pk, hidden=call.hidden, answers=told, **dict(call.request))


@router.post("/campaigns/{slug:campaign_id}/roll-calls", response={201: OpenCall})
def ask_everyone(request: HttpRequest, campaign_id: str, order: calls.CallOrder) -> Status[OpenCall]:
    """Ask everyone in the campaign for a roll. A player answers with a roll whose `call` is this id."""
    return Status(201, _described(calls.ask_everyone(gm_of(current_user(request), campaign_id), order), []))


@router.get("/campaigns/{slug:campaign_id}/roll-calls", response=list[OpenCall])
def list_calls(request: HttpRequest, campaign_id: str) -> list[OpenCall]:
    return [_described(*call) for call in calls.open_calls(member_of(current_user(request), campaign_id))]


@router.delete("/campaigns/{slug:campaign_id}/roll-calls/{slug:call_id}", response={204: None})
def close_call(request: HttpRequest, campaign_id: str, call_id: str) -> Status[None]:
    calls.close_call(gm_of(current_user(request), campaign_id), call_id)
    return Status(204, None)
