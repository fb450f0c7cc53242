"""Ending a scene or a fight for the whole party."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router

from accounts.access import current_user
from campaigns.access import gm_of
from encounters.writing import end_for_table
from play.api.party import Touched
from rules.values import Value

router = Router(tags=["table"])


class Ending(Value):
    moment: Literal["scene_end", "fight_end"]


@router.post("/campaigns/{slug:campaign_id}/moments", response=Touched)
def end_for_party(request: HttpRequest, campaign_id: str, ending: Ending) -> Touched:
    outcomes = end_for_table(gm_of(current_user(request), campaign_id), ending.moment)
    return Touched(characters=[outcome.seat.id for outcome in outcomes])
