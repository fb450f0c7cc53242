"""API routes for the party's stash."""

from django.http import HttpRequest
from ninja import Router, Schema, Status

from accounts.access import current_user
from campaigns.access import member_of
from characters.api.sheets import ACTION_REPLIES, Done, Waiting, reply_to
from party import stash
from party.models import StashedAsset
from rules.emberwatch.wealth.loot import WantedGear
from rules.values import Line, Value

router = Router(tags=["wealth"])


class Stashed(Schema):
    id: str
    name: str
    tags: list[str]
    left_by: str
    kind: str = ""


class Taker(Value):
    character: Line


@router.get("/campaigns/{slug:campaign_id}/stash", response=list[Stashed])
def read_stash(request: HttpRequest, campaign_id: str) -> list[StashedAsset]:
    return list(member_of(current_user(request), campaign_id).campaign.stash.all())


@router.post("/campaigns/{slug:campaign_id}/stash", response={201: Stashed})
def grant_to_stash(request: HttpRequest, campaign_id: str, loot: stash.Loot) -> Status[StashedAsset]:
    return Status(201, stash.grant(current_user(request), campaign_id, loot))


@router.delete("/campaigns/{slug:campaign_id}/stash/{slug:stashed_id}", response={204: None})
def discard_from_stash(request: HttpRequest, campaign_id: str, stashed_id: str) -> Status[None]:
    stash.discard(current_user(request), campaign_id, stashed_id)
    return Status(204, None)


@router.post("/campaigns/{slug:campaign_id}/stash/{slug:stashed_id}/take", response=ACTION_REPLIES)
def take_from_stash(request: HttpRequest, campaign_id: str, stashed_id: str, taker: Taker) -> Status[Done | Waiting]:
    return Status(*reply_to(stash.withdraw(current_user(request), campaign_id, stashed_id, taker.character)))


@router.post("/characters/{slug:character_id}/assets/{int:asset_id}/stash", response=ACTION_REPLIES)
def put_in_stash(request: HttpRequest, character_id: str, asset_id: int) -> Status[Done | Waiting]:
    return Status(*reply_to(stash.deposit(current_user(request), character_id, asset_id)))


@router.post("/campaigns/{slug:campaign_id}/stash-gear", response={201: Stashed})
def grant_gear_to_stash(request: HttpRequest, campaign_id: str, wanted: WantedGear) -> Status[StashedAsset]:
    return Status(201, stash.grant_gear(current_user(request), campaign_id, wanted))


@router.post("/characters/{slug:character_id}/items/{int:item_id}/stash", response=ACTION_REPLIES)
def put_gear_in_stash(request: HttpRequest, character_id: str, item_id: int) -> Status[Done | Waiting]:
    return Status(*reply_to(stash.deposit_gear(current_user(request), character_id, item_id)))


@router.post("/campaigns/{slug:campaign_id}/prepared-encounters/{slug:prepared_id}/loot", response=list[Stashed])
def hand_out_loot(request: HttpRequest, campaign_id: str, prepared_id: str) -> list[StashedAsset]:
    """Moves a prepared encounter's loot to the stash."""
    return stash.hand_out_loot(current_user(request), campaign_id, prepared_id)
