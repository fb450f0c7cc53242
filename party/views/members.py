"""Pages for invitations, and for a campaign's members and their characters."""

from typing import Annotated

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic import AfterValidator, StringConstraints

from accounts.access import current_user
from accounts.guests import ensure_user
from accounts.models import LONGEST_NICKNAME
from campaigns import prose
from campaigns.access import member_of
from characters.access import party_seats
from common.forms import pressed, value_from
from common.pages import ToastButton, previous_page, saved
from party import campaign_setup, membership
from rules.values import Line, Name, Value, storable

BUILD_HERE = "new"


class Acceptance(Value):
    character: Line | None = None
    nickname: Annotated[
        str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NICKNAME), AfterValidator(storable)
    ] = ""


class Bringing(Value):
    character: Name


def _members_url(campaign_id: str) -> str:
    return reverse("party:members", args=[campaign_id])


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    try:
        campaign = membership.invited_to(invite)
    except Http404:
        return render(request, "party/no_invitation.html", status=404)
    if request.method == "POST":
        return _accept(request, invite)
    user = request.user if request.user.is_authenticated else None
    members = list(membership.members_of(campaign))
    context = {
        "campaign": campaign,
        "hook": prose.hook_of(campaign),
        "gms": [member.user.display_name for member in members if member.is_gm],
        "is_member": any(member.user == user for member in members),
        "characters": membership.free_characters(user) if user else (),
        "may_join": user is not None or settings.SIGN_UP == "open",
        "may_sign_up": settings.SIGN_UP != "closed",
    }
    return render(request, "party/invitation.html", context)


def _accept(request: HttpRequest, invite: str) -> HttpResponse:
    answer = value_from(Acceptance, request.POST)
    user, builds = ensure_user(request), answer.character == BUILD_HERE
    campaign = membership.join(user, invite, None if builds else answer.character).campaign
    if answer.nickname:
        user.nickname = answer.nickname
        user.save(update_fields=["nickname"])
    url = f"{reverse('characters:new')}?campaign={campaign.pk}" if builds else campaign.get_absolute_url()
    return saved(request, url, f"You have joined “{campaign}”.")


@require_safe
def members(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    characters = [seat.character for seat in party_seats(member)]
    rows = [
        (one, [character for character in characters if character.owner_id == one.user_id])
        for one in membership.members_of(member.campaign)
    ]
    context = {"member": member, "rows": rows, "free": membership.free_characters(member.user)}
    return render(request, "party/members.html", context)


@require_POST
def renew(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign_setup.renew_invite(current_user(request), campaign_id)
    return saved(request, _members_url(campaign_id), "There is a new link. The old one no longer works.")


@require_POST
def set_role(request: HttpRequest, campaign_id: str, member_id: str) -> HttpResponse:
    member = membership.set_role(current_user(request), campaign_id, member_id, pressed(request.POST, "role") == "gm")
    role = "a GM" if member.is_gm else "a player"
    return saved(request, _members_url(campaign_id), f"{member.user.display_name} is now {role}.")


@require_POST
def remove(request: HttpRequest, campaign_id: str, member_id: str) -> HttpResponse:
    leaver = membership.remove(current_user(request), campaign_id, member_id)
    if leaver.user == request.user:
        return saved(request, reverse("party:campaigns"), f"You have left “{leaver.campaign}”, with your characters.")
    message = f"Removed {leaver.user.display_name}. The invitation link would still let them back in."
    button = ToastButton("Renew the link", reverse("party:renew", args=[campaign_id]))
    return saved(request, _members_url(campaign_id), message, button)


@require_POST
def bring(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    character = membership.bring(member.user, campaign_id, value_from(Bringing, request.POST).character)
    return saved(request, member.campaign.get_absolute_url(), f"{character.name} has joined the party.")


@require_POST
def take_out(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    character = membership.take_out(current_user(request), campaign_id, character_id)
    return saved(request, previous_page(request) or _members_url(campaign_id), f"{character.name} has left the party.")
