"""The party screen, and what the GM does from it."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import current_user
from campaigns.access import member_of
from characters.access import party_seats
from characters.models import Approval
from characters.past import seat_after
from common.forms import value_from
from common.pages import saved
from common.parts import asked_parts
from common.queries import prepared
from party import reviews
from party.coverage import coverage_of
from party.views.cards import cards_for
from rules.emberwatch.growth.comparison import compare
from sheets.views.frame import undo_button

LINES_SHOWN = 50


@prepared
def _waiting(campaign_id: str) -> QuerySet[Approval]:
    return Approval.objects.filter(campaign=campaign_id, status=Approval.Status.WAITING)


def party_url(campaign_id: str) -> str:
    return reverse("party:screen", args=[campaign_id])


@require_safe
def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    campaign, seats = member.campaign, party_seats(member)
    if parts := asked_parts(request, among=(f"card-{seat.id}" for seat in seats)):
        cards = cards_for(member, seats, only=[part.removeprefix("card-") for part in parts])
        return render(request, "party/cards.html", {"cards": cards})
    characters = {seat.id: seat.character for seat in seats}
    waiting = _waiting(campaign.pk) if member.is_gm else ()
    context = {
        "member": member,
        "campaign": campaign,
        "cards": cards_for(member, seats),
        "waiting": [(one, characters[one.character_id]) for one in waiting if one.character_id in characters],
        "needs_character": not (member.is_gm or any(seat.is_owner for seat in seats)),
    }
    return render(request, "party/screen.html", context)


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
