"""The GM's drawer for a link to a guest's seat, and the page that the link opens."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods

from accounts.access import current_user
from accounts.guests import ensure_user
from campaigns.access import gm_of
from common.pages import saved
from party import membership, seats


@require_http_methods(["GET", "HEAD", "POST"])
def link(request: HttpRequest, campaign_id: str, member_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    if request.method == "POST":
        change = seats.revoke_link if "revoke" in request.POST else seats.make_link
        change(gm.user, campaign_id, member_id)
        return saved(request, request.path, drawer="show")
    guest = get_object_or_404(membership.members_of(gm.campaign), pk=member_id)
    return render(request, "party/seat_link.html", {"member": gm, "guest": guest, "link": seats.link_to(guest)})


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def take(request: HttpRequest, token: str) -> HttpResponse:
    try:
        seat = seats.link_at(token).member
    except Http404:
        why = "It works once, and for an hour. Ask your GM for a new one."
        return render(request, "party/dead_link.html", {"why": why}, status=404)
    if request.method == "POST":
        campaign = seats.take_seat(ensure_user(request), token).campaign
        return saved(request, campaign.get_absolute_url(), f"You have your seat in “{campaign}”.")
    context = {"seat": seat, "characters": list(seats.characters_of(seat)), "sign_up": settings.SIGN_UP}
    return render(request, "party/take_seat.html", context)
