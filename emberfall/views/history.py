"""The party's history page, with every die rolled, and undo."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import current_user
from common import pages
from common.downloads import download
from common.forms import posted_fields
from emberfall import parties
from emberfall.models import SavedParty
from emberfall.views.frame import Context, party_page, take
from ledger import reading
from ledger.undo import plan_undo
from rules.emberfall.game import EMBERFALL
from rules.emberfall.party import Party
from rules.engine import Undo

KINDS = {
    "fight": "Fights",
    "tale": "Tales",
    "test": "Tests",
    "health": "Health and rest",
    "growth": "Growth",
    "trade": "Pack and shop",
    "legend": "Legend",
    "library": "Library",
    "party": "Party",
}


@party_page("emberfall/history.html")
def history(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    listing = reading.listing(saved.ledger, request.GET.dict(), KINDS)
    dice = parties.dice_lines(saved, [line.entry for line in listing.lines])
    return {"listing": listing, "dice": dice}


@require_safe
def spreadsheet(request: HttpRequest, party_id: str) -> HttpResponse:
    saved = parties.party_of(current_user(request), party_id)
    rows = reading.as_csv(saved.ledger, request.GET.get("kind", ""))
    return download(rows, f"{saved.name} history", "csv", "text/csv; charset=utf-8")


@require_http_methods(["GET", "HEAD", "POST"])
def undo(request: HttpRequest, party_id: str, entry: int) -> HttpResponse:
    """Show what undoing a ledger line would take with it, and undo it on POST. A toast's Undo also posts here."""
    user = current_user(request)
    if request.method != "POST":
        saved = parties.party_of(user, party_id)
        return render(
            request, "emberfall/undo.html", {"saved": saved, "plan": plan_undo(EMBERFALL, saved.ledger, entry)}
        )
    action = Undo.model_validate(posted_fields(Undo, request.POST) | {"entry": entry})
    saved, party, receipt = take(request, party_id, action)
    back = pages.previous_page(request)
    sheets = [reverse("emberfall:hero", args=[party_id, hero.id]) for hero in party.members]
    if back in ("", request.path) or ("/heroes/" in back and back not in sheets):
        back = reverse("emberfall:history", args=[party_id])
    return pages.saved(request, back, receipt.label)
