"""The sheet's Story page."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters import prose
from characters.access import Seat
from common.pages import saved
from sheets.views.frame import Context, frame_context, sheet_page


@sheet_page("sheets/story.html")
def story(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method != "POST":
        return _story_context(seat) | {"stale_field": None}
    field, text, revision = (request.POST.get(name, "") for name in ("field", "text", "revision"))
    if not (revision.isdecimal() and len(revision) < 10):
        raise BadRequest
    try:
        prose.save(seat, field, text, int(revision))
    except prose.StaleEdit:
        context = (
            frame_context(request, seat)
            | _story_context(seat)
            | {"stale_field": field, "typed": text, "seen": revision}
        )
        return render(request, "sheets/story.html", context, status=422)
    return saved(request, request.path)


def _story_context(seat: Seat) -> Context:
    passages = prose.readable(seat)
    groups = {"concept": prose.CONCEPT, "notes": prose.NOTES}
    return {
        group: [(field, passages[name]) for name, field in fields.items() if name in passages]
        for group, fields in groups.items()
    }
