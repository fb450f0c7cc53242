"""Ending a scene or a fight for the whole party."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router

from accounts.access import current_user
from campaigns.access import gm_of
from encounters import writing
from play.api.party import Touched
from rules.values import Value

router = Router(tags=["table"])


class Ending(Value):
    moment: Literal["scene_end", "fight_end"]


class Ended(Touched):
    message: str


@router.post("/campaigns/{slug:campaign_id}/moments", response=Ended)
def end_for_party(request: HttpRequest, campaign_id: str, ending: Ending) -> Ended:
    outcomes, message = writing.end_for_party(gm_of(current_user(request), campaign_id), ending.moment)
    return Ended(characters=[outcome.seat.id for outcome in outcomes], message=message)
