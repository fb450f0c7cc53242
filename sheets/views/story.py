"""The sheet's Story page."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters import prose
from characters.access import Seat
from common.forms import Typed, value_from
from common.pages import saved
from rules.values import Value
from sheets.views.frame import Context, frame_context, sheet_page


class PassageForm(Value):
    field: Typed = ""
    text: Typed = ""
    revision: Typed = ""


@sheet_page("sheets/story.html")
def story(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method != "POST":
        return _story_context(seat) | {"stale_field": None}
    edit = value_from(PassageForm, request.POST)
    if not (edit.revision.isdecimal() and len(edit.revision) < 10):
        raise BadRequest
    try:
        prose.save(seat, edit.field, edit.text, int(edit.revision))
    except prose.StaleEdit:
        stale = {"stale_field": edit.field, "typed": edit.text, "seen": edit.revision}
        context = frame_context(request, seat) | _story_context(seat) | stale
        return render(request, "sheets/story.html", context, status=422)
    return saved(request, request.path)


def _story_context(seat: Seat) -> Context:
    passages = prose.readable(seat)
    groups = {"concept": prose.CONCEPT, "notes": prose.NOTES}
    return {
        group: [(field, passages[name]) for name, field in fields.items() if name in passages]
        for group, fields in groups.items()
    }
