"""API routes for creating a campaign, joining it, reading it and setting it up."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from accounts.access import current_user
from campaigns import prose
from campaigns.access import gm_of, member_of
from campaigns.models import Member
from characters.access import party_seats
from characters.api.characters import PassageEdit, SavedPassage
from characters.api.sheets import CharacterSheet, sheet_of
from party import campaign_setup, membership
from rules.emberwatch.house_rules import HouseRules
from rules.values import Line, Name, Value

router = Router(tags=["campaigns"])


class CampaignSummary(BaseModel):
    id: str
    name: str
    is_gm: bool


class PartyMember(BaseModel):
    id: str
    name: str
    player: str
    draft: bool


class CampaignDetail(CampaignSummary):
    invite: Annotated[str | None, Field(description="For a GM only.")]
    share_sheets: bool
    house_rules: HouseRules
    hook: dict[str, str]
    session: Annotated[int, Field(description="The number of the latest session, or 0.")]
    session_running: bool
    characters: Annotated[list[PartyMember], Field(description="Everyone, drafts too.")]
    party: Annotated[list[CharacterSheet], Field(description="Each sheet that the caller may see.")]


class Joining(Value):
    invite: Name
    character: Line | None = None


def detail_of(member: Member) -> CampaignDetail:
    campaign, seats = member.campaign, party_seats(member)
    return CampaignDetail(
        id=campaign.pk,
        name=campaign.name,
        is_gm=member.is_gm,
        invite=campaign.invite if member.is_gm else None,
        share_sheets=campaign.share_sheets,
        house_rules=campaign.rules,
        hook={passage.field: passage.text for passage in prose.hook_of(campaign)},
        session=campaign.latest_session.number if campaign.latest_session else 0,
        session_running=campaign.session_running,
        characters=[
            PartyMember(id=one.pk, name=one.name, player=one.owner.display_name, draft=one.is_draft)
            for one in (seat.character for seat in seats)
        ],
        party=[sheet_of(seat) for seat in seats if seat.may_see and not seat.character.is_draft],
    )


@router.get("/campaigns", response=list[CampaignSummary])
def list_campaigns(request: HttpRequest) -> list[CampaignSummary]:
    members = current_user(request).memberships.select_related("campaign").order_by("-campaign__created")
    return [CampaignSummary(id=one.campaign_id, name=one.campaign.name, is_gm=one.is_gm) for one in members]


@router.post("/campaigns", response={201: CampaignDetail})
def create_campaign(request: HttpRequest, new: campaign_setup.NewCampaign) -> Status[CampaignDetail]:
    return Status(201, detail_of(campaign_setup.create(current_user(request), new)))


@router.post("/campaigns/join", response=CampaignDetail)
def join_campaign(request: HttpRequest, joining: Joining) -> CampaignDetail:
    """Join a campaign by invitation, with one of the caller's characters or with none, to build one there."""
    return detail_of(membership.join(current_user(request), joining.invite, joining.character))


@router.get("/campaigns/{slug:campaign_id}", response=CampaignDetail)
def read_campaign(request: HttpRequest, campaign_id: str) -> CampaignDetail:
    return detail_of(member_of(current_user(request), campaign_id))


@router.patch("/campaigns/{slug:campaign_id}", response=CampaignDetail)
def edit_campaign(request: HttpRequest, campaign_id: str, changes: campaign_setup.CampaignEdit) -> CampaignDetail:
    return detail_of(campaign_setup.edit(current_user(request), campaign_id, changes))


@router.delete("/campaigns/{slug:campaign_id}", response={204: None})
def delete_campaign(request: HttpRequest, campaign_id: str) -> Status[None]:
    """Delete a campaign for good. The characters stay with their players."""
    campaign_setup.delete(current_user(request), campaign_id)
    return Status(204, None)


@router.post("/campaigns/{slug:campaign_id}/invite", response=CampaignDetail)
def renew_invitation(request: HttpRequest, campaign_id: str) -> CampaignDetail:
    """Make a new invitation code. The old code stops working."""
    return detail_of(campaign_setup.renew_invite(current_user(request), campaign_id))


@router.patch("/campaigns/{slug:campaign_id}/house-rules", response=HouseRules)
def set_house_rules(request: HttpRequest, campaign_id: str, rules: HouseRules, recount: bool = False) -> HouseRules:
    """Change the campaign's house rules.

    Switches that are left out stay. `recount` takes away levels past the tenth that the rule does not give.
    """
    return campaign_setup.set_house_rules(
        current_user(request), campaign_id, rules.model_dump(exclude_unset=True), recount
    )


@router.get("/campaigns/{slug:campaign_id}/prose", response=dict[str, SavedPassage])
def read_campaign_prose(request: HttpRequest, campaign_id: str) -> dict[str, SavedPassage]:
    """Read the parts of the Hook and, for a GM, `notes`."""
    member = member_of(current_user(request), campaign_id)
    passages = prose.hook_of(member.campaign) + ([prose.notes_of(member)] if member.is_gm else [])
    return {one.field: SavedPassage(text=one.text, revision=one.revision) for one in passages}


@router.put("/campaigns/{slug:campaign_id}/prose/{slug:field}", response=SavedPassage)
def write_campaign_prose(request: HttpRequest, campaign_id: str, field: str, edit: PassageEdit) -> SavedPassage:
    passage = prose.save(gm_of(current_user(request), campaign_id), field, edit.text, edit.revision)
    return SavedPassage(text=passage.text, revision=passage.revision)
