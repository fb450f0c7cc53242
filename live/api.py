"""API routes for event streams."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from live import views

router = Router(tags=["live"])

STREAM = {"responses": {200: {"description": "Server-sent events", "content": {"text/event-stream": {}}}}}


@router.get("/campaigns/{slug:campaign_id}/events", openapi_extra=STREAM)
def campaign_events(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Open a campaign's event stream, for a member. A `data:` line says that something changed, and never what."""
    return views.campaign_events(request, campaign_id)


@router.get("/characters/{slug:character_id}/events", openapi_extra=STREAM)
def character_events(request: HttpRequest, character_id: str) -> HttpResponse:
    """Open a character's event stream, for whoever may see the sheet.

    A `data:` line comes whenever it or its campaign changes.
    """
    return views.character_events(request, character_id)
