"""API routes for a campaign's members and characters, and the GM's review of them."""

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, StrictBool

from accounts.access import current_user
from campaigns.access import member_of
from campaigns.models import Member
from characters.api.sheets import CharacterSheet, sheet_of
from characters.past import seat_after
from party import membership, reviews
from party.coverage import Coverage, coverage_of
from rules.emberwatch.growth.comparison import compare
from rules.emberwatch.growth.differences import Difference
from rules.values import Value

router = Router(tags=["campaigns"])
CHARACTER = "/campaigns/{slug:campaign_id}/characters/{slug:character_id}"


class CampaignMember(BaseModel):
    id: str
    name: str
    is_gm: bool


class Role(Value):
    is_gm: StrictBool


class SinceReview(BaseModel):
    reviewed_entry: int
    latest_entry: int
    differences: list[Difference]


def _shown(member: Member) -> CampaignMember:
    return CampaignMember(id=member.pk, name=member.user.display_name, is_gm=member.is_gm)


@router.get("/campaigns/{slug:campaign_id}/members", response=list[CampaignMember])
def list_members(request: HttpRequest, campaign_id: str) -> list[CampaignMember]:
    return [_shown(one) for one in membership.members_of(member_of(current_user(request), campaign_id).campaign)]


@router.patch("/campaigns/{slug:campaign_id}/members/{slug:member_id}", response=CampaignMember)
def set_member_role(request: HttpRequest, campaign_id: str, member_id: str, role: Role) -> CampaignMember:
    return _shown(membership.set_role(current_user(request), campaign_id, member_id, role.is_gm))


@router.delete("/campaigns/{slug:campaign_id}/members/{slug:member_id}", response={204: None})
def remove_member(request: HttpRequest, campaign_id: str, member_id: str) -> Status[None]:
    """Remove a member from the campaign. Their characters go with them."""
    membership.remove(current_user(request), campaign_id, member_id)
    return Status(204, None)


@router.post("/campaigns/{slug:campaign_id}/leave", response={204: None})
def leave_campaign(request: HttpRequest, campaign_id: str) -> Status[None]:
    membership.leave(current_user(request), campaign_id)
    return Status(204, None)


@router.put(CHARACTER, response={204: None})
def bring_character(request: HttpRequest, campaign_id: str, character_id: str) -> Status[None]:
    """Bring one of the caller's characters into the campaign. A member needs no invitation for this."""
    membership.bring(current_user(request), campaign_id, character_id)
    return Status(204, None)


@router.delete(CHARACTER, response={204: None})
def take_character_out(request: HttpRequest, campaign_id: str, character_id: str) -> Status[None]:
    membership.take_out(current_user(request), campaign_id, character_id)
    return Status(204, None)


@router.post(f"{CHARACTER}/catch-up", response=CharacterSheet)
def bring_level_with_party(request: HttpRequest, campaign_id: str, character_id: str) -> CharacterSheet:
    return sheet_of(reviews.catch_up(current_user(request), campaign_id, character_id).seat)


@router.get(f"{CHARACTER}/review", response=SinceReview)
def changes_since_review(request: HttpRequest, campaign_id: str, character_id: str) -> SinceReview:
    seat = reviews.seat_in_party(current_user(request), campaign_id, character_id)
    since = seat.character.reviewed_entry
    differences = compare(seat_after(seat, since).sheet, seat.sheet)
    return SinceReview(reviewed_entry=since, latest_entry=seat.ledger.length, differences=differences)


@router.post(f"{CHARACTER}/review", response=reviews.Reviewed)
def mark_reviewed(
    request: HttpRequest, campaign_id: str, character_id: str, seen: reviews.Reviewed
) -> reviews.Reviewed:
    """Mark a character's ledger as reviewed, up to `entry` or else up to now."""
    seat = reviews.seat_in_party(current_user(request), campaign_id, character_id)
    return reviews.Reviewed(entry=reviews.mark_reviewed(seat, seen.entry))


@router.get("/campaigns/{slug:campaign_id}/coverage", response=Coverage)
def read_coverage(request: HttpRequest, campaign_id: str) -> Coverage:
    return coverage_of(member_of(current_user(request), campaign_id))
