"""The page for the party's stash, and taking from it and adding to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import current_user
from campaigns.access import member_of
from common.forms import value_from
from common.pages import saved
from party import stash
from play.party import active_seats


def _back(request: HttpRequest, campaign_id: str, message: str) -> HttpResponse:
    return saved(request, reverse("party:stash", args=[campaign_id]), message)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    if request.method == "POST":
        loot = value_from(stash.Loot, request.POST)
        return _back(request, campaign_id, f"{stash.grant(member.user, campaign_id, loot)} is in the stash.")
    seats = active_seats(member)
    context = {
        "member": member,
        "stash": member.campaign.stash.all(),
        "takers": [seat for seat in seats if seat.may_act],
        "holders": [seat for seat in seats if seat.may_see and seat.state.assets],
    }
    return render(request, "party/stash.html", context)


@require_POST
def take(request: HttpRequest, campaign_id: str, stashed_id: str) -> HttpResponse:
    user = current_user(request)
    if "discard" in request.POST:
        return _back(request, campaign_id, f"{stash.discard(user, campaign_id, stashed_id)} has left the stash.")
    outcome = stash.withdraw(user, campaign_id, stashed_id, request.POST.get("character", ""))
    return _back(request, campaign_id, outcome.receipt.label)


@require_POST
def deposit(request: HttpRequest, character_id: str, asset_id: int) -> HttpResponse:
    outcome = stash.deposit(current_user(request), character_id, asset_id)
    return saved(request, reverse("sheets:gear", args=[character_id]), outcome.receipt.label)
