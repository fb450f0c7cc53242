"""The Party tab: each character's XP and changes, and who is best at what."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import current_user
from campaigns.access import member_of
from characters.access import party_seats
from characters.past import seat_after
from common.forms import value_from
from common.pages import saved
from common.parts import asked_parts
from party import reviews
from party.coverage import coverage_of
from party.views.cards import cards_for
from rules.emberwatch.growth.comparison import compare
from sheets.views.frame import undo_button

LINES_SHOWN = 50


def party_url(campaign_id: str) -> str:
    return reverse("party:characters", args=[campaign_id])


@require_safe
def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    seats = party_seats(member)
    if parts := asked_parts(request, among=(f"card-{seat.id}" for seat in seats)):
        cards = cards_for(member, seats, only=[part.removeprefix("card-") for part in parts])
        return render(request, "party/cards.html", {"cards": cards})
    return render(request, "party/party_tab.html", {"member": member, "cards": cards_for(member, seats)})


@require_safe
def coverage(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    cover = coverage_of(member)
    gaps = [skill.name for skill in cover.skills if not skill.standings]
    return render(request, "party/coverage.html", {"member": member, "cover": cover, "gaps": gaps})


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    seat = reviews.seat_in_party(current_user(request), campaign_id, character_id)
    if request.method == "POST":
        reviews.mark_reviewed(seat, value_from(reviews.Reviewed, request.POST).entry)
        return saved(request, party_url(campaign_id), f"Marked {seat.state.name} as reviewed.")
    since = seat.character.reviewed_entry
    lines = seat.ledger.entries.filter(number__gt=since, number__lte=seat.ledger.length).defer("change")
    context = {
        "seat": seat,
        "differences": compare(seat_after(seat, since).sheet, seat.sheet),
        "lines": lines.exclude(kind__in=reviews.PASSING_KINDS).order_by("-number")[:LINES_SHOWN],
    }
    return render(request, "party/review.html", context)


@require_POST
def catch_up(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    outcome = reviews.catch_up(current_user(request), campaign_id, character_id)
    state = outcome.seat.state
    message = f"{state.name} now has {state.xp_earned} XP, and is level {state.level}."
    return saved(request, party_url(campaign_id), message, undo_button(outcome))
