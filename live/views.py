"""The streams that pages listen to."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from accounts.access import current_user
from campaigns.access import member_of
from characters.access import seat_at
from live.streams import stream_of


@require_GET
def campaign_events(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    sees_sheets = member.is_gm or member.campaign.share_sheets
    return stream_of(request, member.campaign.topic, f"party:{member.campaign_id}", discreet=not sees_sheets)


@require_GET
def character_events(request: HttpRequest, character_id: str) -> HttpResponse:
    campaign = seat_at(current_user(request), character_id).campaign
    return stream_of(request, f"character:{character_id}", *([campaign.topic] if campaign else []))
