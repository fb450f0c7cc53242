"""API routes for the links that a GM hands out: the shared display's, and those that recover a guest's seat."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from accounts.access import current_user
from common.reach import link_for_others
from party import display, seats
from party.api.campaigns import CampaignDetail, detail_of
from rules.values import Name, Value

router = Router(tags=["campaigns"])
DISPLAY = "/campaigns/{slug:campaign_id}/display"
SEAT_LINK = "/campaigns/{slug:campaign_id}/members/{slug:member_id}/seat-link"


class HandedLink(BaseModel):
    url: str
    reachable: Annotated[bool, Field(description="False if it opens only on the computer that runs the server.")]


class HandedSeatLink(HandedLink):
    token: str
    expires: datetime


class SeatClaim(Value):
    token: Name


@router.put(DISPLAY, response=HandedLink)
def make_display_link(request: HttpRequest, campaign_id: str) -> HandedLink:
    """Give the link to the campaign's read-only display, making one if there is none."""
    link = display.make_link(current_user(request), campaign_id)
    return HandedLink(**link_for_others(request, link.get_absolute_url())._asdict())


@router.delete(DISPLAY, response={204: None})
def revoke_display_link(request: HttpRequest, campaign_id: str) -> Status[None]:
    display.revoke_link(current_user(request), campaign_id)
    return Status(204, None)


@router.post(SEAT_LINK, response={201: HandedSeatLink})
def make_seat_link(request: HttpRequest, campaign_id: str, member_id: str) -> Status[HandedSeatLink]:
    """Make a link to a guest's seat, which works once and for an hour. An earlier one stops working."""
    link = seats.make_link(current_user(request), campaign_id, member_id)
    address = link_for_others(request, link.get_absolute_url())
    return Status(201, HandedSeatLink(**address._asdict(), token=link.token, expires=link.expires))


@router.delete(SEAT_LINK, response={204: None})
def revoke_seat_link(request: HttpRequest, campaign_id: str, member_id: str) -> Status[None]:
    seats.revoke_link(current_user(request), campaign_id, member_id)
    return Status(204, None)


@router.post("/seats/take", response=CampaignDetail)
def take_seat(request: HttpRequest, claim: SeatClaim) -> CampaignDetail:
    """Move a guest's seat and its characters to the caller."""
    return detail_of(seats.take_seat(current_user(request), claim.token))
