"""The response by which a view opens an event stream. The server holds it open: see emberwatch_site/server/."""

from django.http import HttpRequest, HttpResponse

from accounts.access import current_user

TOPICS_HEADER = "Emberwatch-Topics"


def stream_of(request: HttpRequest, *topics: str) -> HttpResponse:
    headers = {
        TOPICS_HEADER: " ".join([current_user(request).topic, *topics]),
        "Cache-Control": "no-store, no-transform",
        "X-Accel-Buffering": "no",  # Or nginx holds events back.
    }
    return HttpResponse(content_type="text/event-stream", headers=headers)
