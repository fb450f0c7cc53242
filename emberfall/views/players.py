"""The Players page, and the page that an invitation opens."""

from typing import Annotated

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from pydantic import Field

from accounts.access import current_user
from accounts.guests import ensure_user
from accounts.models import LONGEST_NICKNAME
from common import pages
from common.forms import value_from
from emberfall import players
from emberfall.models import SavedParty
from emberfall.views.frame import Context, party_page
from rules.emberfall.definitions import Id
from rules.emberfall.party import Party
from rules.values import Line, Value


class Introduction(Value):
    nickname: Annotated[Line, Field(max_length=LONGEST_NICKNAME)] = ""


class ChosenPlayer(Value):
    player: Line = ""


class ChosenHero(ChosenPlayer):
    member: Id


@party_page("emberfall/players.html")
def player_list(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    return {"people": players.people_in(saved)}


def _back(request: HttpRequest, party_id: str, message: str) -> HttpResponse:
    return pages.saved(request, reverse("emberfall:players", args=[party_id]), message)


@require_POST
def invite(request: HttpRequest, party_id: str) -> HttpResponse:
    players.renew_invite(current_user(request), party_id, value_from(Introduction, request.POST).nickname)
    return _back(request, party_id, "The link is ready, and is the only one that works.")


@require_POST
def assign(request: HttpRequest, party_id: str) -> HttpResponse:
    chosen = value_from(ChosenHero, request.POST)
    return _back(request, party_id, players.assign(current_user(request), party_id, chosen.member, chosen.player))


@require_POST
def remove(request: HttpRequest, party_id: str) -> HttpResponse:
    user = current_user(request)
    gone = players.remove(user, party_id, value_from(ChosenPlayer, request.POST).player)
    if gone == user:
        return pages.saved(request, reverse("emberfall:list"), "You have left the party.")
    return _back(request, party_id, f"{gone.display_name} is removed, and the link is renewed.")


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    try:
        saved = players.invited_to(invite)
    except Http404:
        return render(request, "emberfall/invitation.html", {"saved": None}, status=404)
    if request.method == "POST":
        nickname = value_from(Introduction, request.POST).nickname
        players.join(ensure_user(request), invite, nickname)
        return pages.saved(request, saved.get_absolute_url(), f"You have joined “{saved.name}”.")
    context = {
        "saved": saved,
        "party": saved.read(),
        "is_player": str(request.user.pk) in players.people_in(saved),
        "may_join": request.user.is_authenticated or settings.SIGN_UP == "open",
        "may_sign_up": settings.SIGN_UP != "closed",
    }
    return render(request, "emberfall/invitation.html", context)
