"""The shared display for a TV, and the GM's page for its link."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from accounts.access import current_user
from campaigns.access import gm_of
from common.pages import saved
from encounters.panel import FightPanel
from live.streams import stream_for
from party import display


@require_http_methods(["GET", "HEAD", "POST"])
def link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if request.method != "POST":
        return render(request, "party/display_link.html", {"member": gm, "link": display.link_of(gm.campaign)})
    if "revoke" in request.POST:
        display.revoke_link(gm.user, campaign_id)
        return saved(request, request.path, "That link no longer works.")
    display.make_link(gm.user, campaign_id)
    return saved(request, request.path)


@login_not_required
@require_safe
def watch(request: HttpRequest, token: str) -> HttpResponse:
    try:
        campaign = display.campaign_at(token)
    except Http404:
        return render(request, "party/dead_link.html", {"why": "The GM may have revoked it."}, status=404)
    shown = display.display_of(campaign)
    fight = FightPanel(shown.board, campaign.pk, is_gm=False)
    return render(request, "party/display.html", {"campaign": campaign, "token": token, "shown": shown, "fight": fight})


@login_not_required
@require_GET
def events(request: HttpRequest, token: str) -> HttpResponse:
    campaign = display.campaign_at(token)
    return stream_for(f"display:{campaign.pk}", campaign.topic, f"party:{campaign.pk}", discreet=True)
