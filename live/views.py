"""The streams that pages listen to."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from accounts.access import current_user
from campaigns.access import member_of
from characters.access import seat_at
from live.streams import stream_of


@require_GET
def campaign_events(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = member_of(current_user(request), campaign_id).campaign
    return stream_of(request, campaign.topic, f"party:{campaign.pk}")


@require_GET
def character_events(request: HttpRequest, character_id: str) -> HttpResponse:
    campaign = seat_at(current_user(request), character_id).campaign
    return stream_of(request, f"character:{character_id}", *([campaign.topic] if campaign else []))
