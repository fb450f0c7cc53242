"""API routes for a campaign's shared libraries and bans."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from accounts.access import current_user
from campaigns.access import gm_of, member_of
from campaigns.models import Campaign
from compendium import clashes, sharing
from compendium.kinds import KINDS

router = Router()

KindKey = Literal["talents", "gear"]


class SharedLibrary(BaseModel):
    id: str
    owner: str


class Banned(BaseModel):
    kind: str
    key: str
    name: str


class Clashing(BaseModel):
    kind: str
    key: str
    # The ids of the shares that each have a version. The first is the one on offer.
    shares: list[str]


class CampaignLibrary(BaseModel):
    shares: list[SharedLibrary]
    bans: list[Banned]
    clashes: list[Clashing] = []


def _library(campaign: Campaign) -> CampaignLibrary:
    shares = campaign.library_shares.select_related("owner")
    return CampaignLibrary(
        shares=[SharedLibrary(id=share.pk, owner=share.owner.display_name) for share in shares],
        bans=[Banned(kind=ban.kind, key=ban.key, name=ban.name) for ban in campaign.bans.all()],
        clashes=[
            Clashing(kind=kind.key, key=clash.key, shares=[share.pk for share, _ in clash.versions])
            for kind in KINDS.values()
            for clash in clashes.clashes_in(shares, kind)
        ],
    )


@router.get("/campaigns/{slug:campaign_id}/library", response=CampaignLibrary)
def read_campaign_library(request: HttpRequest, campaign_id: str) -> CampaignLibrary:
    return _library(member_of(current_user(request), campaign_id).campaign)


@router.post("/campaigns/{slug:campaign_id}/library/shares", response=CampaignLibrary)
def share_library(request: HttpRequest, campaign_id: str) -> CampaignLibrary:
    """Share the caller's own library with the campaign. GM only."""
    gm = gm_of(current_user(request), campaign_id)
    sharing.share(gm.campaign, gm.user)
    return _library(gm.campaign)


@router.delete("/campaigns/{slug:campaign_id}/library/shares/{slug:share_id}", response=CampaignLibrary)
def stop_sharing_library(request: HttpRequest, campaign_id: str, share_id: str) -> CampaignLibrary:
    campaign = gm_of(current_user(request), campaign_id).campaign
    sharing.stop_sharing(campaign, share_id)
    return _library(campaign)


@router.put("/campaigns/{slug:campaign_id}/library/bans/{kind}/{key}", response=CampaignLibrary)
def ban_entry(request: HttpRequest, campaign_id: str, kind: KindKey, key: str) -> CampaignLibrary:
    campaign = gm_of(current_user(request), campaign_id).campaign
    sharing.ban(campaign, KINDS[kind], key)
    return _library(campaign)


@router.delete("/campaigns/{slug:campaign_id}/library/bans/{kind}/{key}", response=CampaignLibrary)
def lift_ban(request: HttpRequest, campaign_id: str, kind: KindKey, key: str) -> CampaignLibrary:
    campaign = gm_of(current_user(request), campaign_id).campaign
    sharing.lift_ban(campaign, KINDS[kind], key)
    return _library(campaign)


@router.put("/campaigns/{slug:campaign_id}/library/shares/{slug:share_id}/{kind}/{key}", response=CampaignLibrary)
def choose_version(request: HttpRequest, campaign_id: str, share_id: str, kind: KindKey, key: str) -> CampaignLibrary:
    """Choose this library's version of an entry that several shared libraries have. GM only."""
    campaign = gm_of(current_user(request), campaign_id).campaign
    clashes.choose(campaign, KINDS[kind], key, share_id)
    return _library(campaign)
