"""The API of prepared encounters."""

from django.http import HttpRequest
from ninja import Router, Status

from accounts.access import current_user
from campaigns.access import gm_of
from encounters import preparing
from encounters.loading import LoadedFight
from encounters.models import PreparedEncounter
from rules.emberwatch.combat.board import Board
from rules.emberwatch.combat.prepared import Plan

router = Router(tags=["encounters"])

ALL = "/campaigns/{slug:campaign_id}/prepared-encounters"
ONE = ALL + "/{slug:prepared_id}"


class KeptPlan(Plan):
    id: str


def _kept(row: PreparedEncounter) -> KeptPlan:
    return KeptPlan(id=row.pk, **row.data)


@router.get(ALL, response=list[KeptPlan])
def list_prepared_encounters(request: HttpRequest, campaign_id: str) -> list[KeptPlan]:
    return [_kept(row) for row in gm_of(current_user(request), campaign_id).campaign.prepared.all()]


@router.post(ALL, response={201: KeptPlan})
def prepare_encounter(request: HttpRequest, campaign_id: str, plan: Plan) -> Status[KeptPlan]:
    return Status(201, _kept(preparing.create(current_user(request), campaign_id, plan)))


@router.put(ONE, response=KeptPlan)
def rewrite_prepared_encounter(request: HttpRequest, campaign_id: str, prepared_id: str, plan: Plan) -> KeptPlan:
    return _kept(preparing.change(current_user(request), campaign_id, prepared_id, lambda old: plan))


@router.delete(ONE, response={204: None})
def delete_prepared_encounter(request: HttpRequest, campaign_id: str, prepared_id: str) -> Status[None]:
    preparing.delete(current_user(request), campaign_id, prepared_id)
    return Status(204, None)


@router.post(ONE + "/start", response=Board)
def start_prepared_encounter(request: HttpRequest, campaign_id: str, prepared_id: str) -> Board:
    """Add a prepared encounter's enemies to the campaign's fight. In a fight under way they are reinforcements."""
    gm = gm_of(current_user(request), campaign_id)
    preparing.start(gm.user, campaign_id, prepared_id)
    return LoadedFight(gm).board()
