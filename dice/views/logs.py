"""The roll logs of a campaign and of a character, and the GM's calls for a roll."""

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import current_user
from campaigns.access import gm_of, member_of
from campaigns.models import Roll
from campaigns.rolls import visible_rolls
from characters.access import Seat
from characters.views.frame import Context, sheet_page
from dice import calls
from dice.forms import read
from emberwatch_site.pages import saved
from ledger.forms import posted_fields
from rules.emberwatch.tables import CORE_SKILLS, INSTINCTS
from rules.values import granted

ROLLS_A_PAGE = 25


def _page(request: HttpRequest, rolls: QuerySet[Roll]) -> Page[Roll]:
    return Paginator(rolls, ROLLS_A_PAGE).get_page(request.GET.get("page"))


@sheet_page("dice/character_log.html")
def character_log(request: HttpRequest, seat: Seat) -> Context:
    """In a campaign it shows the whole party's rolls, unless it is asked for this character's."""
    whole_party = seat.is_member and "own" not in request.GET
    rolls = visible_rolls(seat.user)
    rolls = rolls.filter(campaign=seat.campaign) if whole_party else rolls.filter(character=seat.character)
    return {"page": _page(request, rolls), "whole_party": whole_party}


@require_safe
def campaign_log(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    context = {
        "member": member,
        "campaign": member.campaign,
        "page": _page(request, visible_rolls(member.user).filter(campaign=member.campaign)),
        "calls": calls.open_calls(member),
    }
    return render(request, "dice/campaign_log.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if request.method == "POST":
        call = calls.ask_everyone(gm, granted(read(calls.CallOrder, posted_fields(calls.CallOrder, request.POST))))
        return saved(request, reverse("dice:campaign_log", args=[campaign_id]), f"Asked everyone for {call}.")
    return render(request, "dice/ask.html", {"campaign": gm.campaign, "skills": CORE_SKILLS, "instincts": INSTINCTS})


@require_POST
def close_call(request: HttpRequest, campaign_id: str, call_id: str) -> HttpResponse:
    calls.close_call(gm_of(current_user(request), campaign_id), call_id)
    return saved(request, reverse("dice:campaign_log", args=[campaign_id]))
