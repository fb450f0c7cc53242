"""The Ledger tab, undoing a line, and the sheet as it stood."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.access import current_user
from characters import approvals, past
from characters.access import Seat, seat_at
from characters.writing import act, undo_takes_gm
from common.forms import posted_fields, value_from
from common.pages import saved
from ledger import reading
from rules.emberwatch.actions.wealth import ResourcesRolled
from rules.emberwatch.growth.comparison import compare
from rules.emberwatch.sheet import Sheet
from rules.engine import Undo
from rules.values import Value, Whole
from rules.words import joined
from sheets.views.frame import Context, sheet_page
from spells import spellbook


@sheet_page("sheets/ledger/tab.html")
def lines(request: HttpRequest, seat: Seat) -> Context:
    listing = reading.listing(seat.ledger, request.GET.dict(), past.KINDS)
    # The listing leaves each line's content out, and only that tells whether an Asset was burned.
    wealth = [entry.number for entry in listing.page if entry.kind == ResourcesRolled.kind]
    whole = {entry.number: entry for entry in seat.ledger.entries.filter(number__in=wealth)}
    locked = {entry.number for entry in listing.page if undo_takes_gm(seat, whole.get(entry.number, entry))}
    return {"listing": listing, "locked": locked}


@require_safe
def spreadsheet(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_at(current_user(request), character_id)
    return past.csv_download(seat, request.GET.get("kind", ""), request.GET.get("session", ""))


@sheet_page("sheets/ledger/undo.html")
def undo(request: HttpRequest, seat: Seat, entry: int) -> Context | HttpResponse:
    if request.method != "POST":
        preview = past.preview_undo(seat, entry)
        return {"preview": preview, "stranded": spellbook.stranded(seat, Sheet(preview.plan.state, seat.sheet.rules))}
    if "ask" in request.POST:
        asked = approvals.ask_to_undo(seat.user, seat.id, entry)
        return saved(request, reverse("sheets:ledger", args=[seat.id]), f"Asked the GM for {asked.label}.")
    action = Undo.model_validate(posted_fields(Undo, request.POST) | {"entry": entry})
    outcome = act(seat.user, seat.id, action)
    stranded = spellbook.stranded(seat, outcome.seat.sheet)
    warning = f". {joined(stranded)} can no longer be cast." if stranded else ""
    return saved(request, reverse("sheets:ledger", args=[seat.id]), outcome.receipt.label + warning)


class Span(Value):
    since: Whole | None = None
    at: Whole | None = None


@sheet_page("sheets/ledger/history.html")
def history(request: HttpRequest, seat: Seat) -> Context:
    span, length = value_from(Span, request.GET), seat.ledger.length
    points = {last: name for name, last in reading.outline(seat.ledger).sessions.items()}
    points = {1: "The start"} | points | {length: "Now"}
    at = length if span.at is None else span.at
    since = span.since
    if since is None or at <= since <= length:
        since = max((point for point in points if point < at), default=1)
    before, after = past.seat_after(seat, since).sheet, past.seat_after(seat, at).sheet
    points = dict(sorted(({since: f"Line {since}", at: f"Line {at}"} | points).items()))
    named = {"since_name": points[since], "at_name": points[at]}
    return {"points": points, "since": since, "at": at, "then": after, "differences": compare(before, after), **named}
