"""A campaign's roll log, and the GM's calls for a roll."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import current_user
from campaigns.access import gm_of, member_of
from characters.rolls import visible_rolls
from common.forms import value_from
from common.pages import previous_page, saved
from dice import calls
from rules.emberwatch.definitions import CORE_SKILLS, INSTINCTS
from sheets.views.dice.log import page_of_rolls


@require_safe
def campaign_log(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    context = {
        "member": member,
        "campaign": member.campaign,
        "page": page_of_rolls(request, visible_rolls(member.user).filter(campaign=member.campaign)),
        "calls": calls.open_calls(member),
    }
    return render(request, "party/rolls.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def ask(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if request.method == "POST":
        call = calls.ask_everyone(gm, value_from(calls.CallOrder, request.POST))
        return saved(request, gm.campaign.get_absolute_url(), f"Asked everyone for {call}.")
    return render(request, "party/ask.html", {"campaign": gm.campaign, "skills": CORE_SKILLS, "instincts": INSTINCTS})


@require_POST
def close_call(request: HttpRequest, campaign_id: str, call_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    calls.close_call(gm, call_id)
    return saved(request, previous_page(request) or gm.campaign.get_absolute_url())
