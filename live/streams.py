"""The response by which a view opens an event stream. The server holds it open: see emberwatch_site/server/."""

from django.http import HttpRequest, HttpResponse

from accounts.access import current_user

TOPICS_HEADER = "Emberwatch-Topics"
DISCREET_HEADER = "Emberwatch-Discreet"


def stream_of(request: HttpRequest, *topics: str, discreet: bool = False) -> HttpResponse:
    """Open a stream of these topics. A `discreet` one says that an event is about a sheet, and not whose."""
    return stream_for(current_user(request).topic, *topics, discreet=discreet)


def stream_for(listener: str, *topics: str, discreet: bool = False) -> HttpResponse:
    """Open a stream of these topics for a listener that need not be a user.

    `listener` is its own topic, by which the limit on open streams is counted.
    """
    headers = {
        TOPICS_HEADER: " ".join([listener, *topics]),
        "Cache-Control": "no-store, no-transform",
        "X-Accel-Buffering": "no",  # Or nginx holds events back.
    }
    if discreet:
        headers[DISCREET_HEADER] = "yes"
    return HttpResponse(content_type="text/event-stream", headers=headers)
