"""The page for the party's stash, and taking from it and adding to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import current_user
from campaigns.access import member_of
from common.forms import Typed, value_from
from common.pages import saved
from compendium.books import book_for
from party import stash
from play.party import active_seats
from rules.emberwatch.wealth.loot import WantedGear
from rules.values import Value
from rules.words import joined


class Taker(Value):
    character: Typed = ""


def _back(request: HttpRequest, campaign_id: str, message: str) -> HttpResponse:
    return saved(request, reverse("party:stash", args=[campaign_id]), message)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    if "gear" in request.POST:
        gear = stash.grant_gear(member.user, campaign_id, value_from(WantedGear, request.POST))
        return _back(request, campaign_id, f"{gear} is in the stash.")
    if request.method == "POST":
        loot = value_from(stash.Loot, request.POST)
        return _back(request, campaign_id, f"{stash.grant(member.user, campaign_id, loot)} is in the stash.")
    seats = active_seats(member)
    context = {
        "member": member,
        "stash": member.campaign.stash.all(),
        "gear": book_for(member.user.pk, member.campaign).items.values() if member.is_gm else (),
        "takers": [seat for seat in seats if seat.may_act],
        "holders": [seat for seat in seats if seat.may_see and seat.state.assets],
    }
    return render(request, "party/stash.html", context)


@require_POST
def take(request: HttpRequest, campaign_id: str, stashed_id: str) -> HttpResponse:
    user = current_user(request)
    if "discard" in request.POST:
        return _back(request, campaign_id, f"{stash.discard(user, campaign_id, stashed_id)} has left the stash.")
    outcome = stash.withdraw(user, campaign_id, stashed_id, value_from(Taker, request.POST).character)
    return _back(request, campaign_id, outcome.receipt.label)


@require_POST
def deposit(request: HttpRequest, character_id: str, asset_id: int) -> HttpResponse:
    outcome = stash.deposit(current_user(request), character_id, asset_id)
    return saved(request, reverse("sheets:gear", args=[character_id]), outcome.receipt.label)


@require_POST
def deposit_gear(request: HttpRequest, character_id: str, item_id: int) -> HttpResponse:
    outcome = stash.deposit_gear(current_user(request), character_id, item_id)
    return saved(request, reverse("sheets:gear", args=[character_id]), outcome.receipt.label)


@require_POST
def hand_out_loot(request: HttpRequest, campaign_id: str, prepared_id: str) -> HttpResponse:
    loot = stash.hand_out_loot(current_user(request), campaign_id, prepared_id)
    return _back(request, campaign_id, f"The stash now holds {joined(map(str, loot))}.")
