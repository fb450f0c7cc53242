"""The campaign's library page: what is on offer, and the GM's shares and bans."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import current_user
from campaigns.access import gm_of, member_of
from campaigns.models import Member
from characters.access import party_seats
from common.forms import pressed
from common.pages import previous_page, saved
from compendium import clashes, sharing
from compendium.books import book_for
from compendium.keys import key_for
from compendium.kinds import KINDS, TALENT, Kind
from compendium.search import search
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item


@require_safe
def on_offer(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    campaign, kind = member.campaign, KINDS.get(request.GET.get("kind", ""), TALENT)
    bans = list(campaign.bans.filter(kind=kind.key))
    shares = list(campaign.library_shares.select_related("owner"))
    catalogue = book_for(None, campaign).catalogue(kind)
    catalogue.banned = frozenset(ban.key for ban in bans)
    results = search(catalogue, request.GET)
    context = {
        "member": member,
        "campaign": campaign,
        "kind": kind,
        "kinds": KINDS.values(),
        "results": results,
        "clashes": clashes.clashes_in(shares, kind) if member.is_gm else [],
        "bans": bans,
        "shares": shares,
        "mine_is_shared": any(share.owner_id == member.user_id for share in shares),
        "brought": [thing for thing in _brought(member, kind) if thing.key not in catalogue.banned],
    }
    return render(request, "party/library.html", context)


def _brought(member: Member, kind: Kind[Any]) -> list[Talent | Item]:
    """List, for the GM, the homebrew that the party's characters have taken.

    It may come from the players' own libraries, which the GM cannot browse.
    """
    things: list[Talent | Item] = []
    for seat in party_seats(member) if member.is_gm else ():
        if not seat.character.is_draft:
            state = seat.state
            things += [each.talent for each in state.talents] if kind is TALENT else [each.item for each in state.items]
    # A key that is no slug, such as a one-off item's, is in no library and so cannot be banned.
    return [
        *{each.key: each for each in things if each.source == "homebrew" and key_for(each.key) == each.key}.values()
    ]


@require_POST
def share(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    sharing.share(gm.campaign, gm.user)
    return _back(request, campaign_id, f"Your library is shared with {gm.campaign.name}.")


@require_POST
def stop_sharing(request: HttpRequest, campaign_id: str, share_id: str) -> HttpResponse:
    sharing.stop_sharing(gm_of(current_user(request), campaign_id).campaign, share_id)
    return _back(request, campaign_id, "No longer shared. Characters keep what they took.")


@require_POST
def ban(request: HttpRequest, campaign_id: str, kind: str, key: str) -> HttpResponse:
    campaign = gm_of(current_user(request), campaign_id).campaign
    if "lift" in request.POST:
        sharing.lift_ban(campaign, KINDS[kind], key)
        return _back(request, campaign_id, "The ban is lifted.")
    name = sharing.ban(campaign, KINDS[kind], key).name
    return _back(request, campaign_id, f"{name} is banned. Whoever has it already keeps it.")


@require_POST
def choose_version(request: HttpRequest, campaign_id: str, kind: str, key: str) -> HttpResponse:
    campaign = gm_of(current_user(request), campaign_id).campaign
    share = clashes.choose(campaign, KINDS[kind], key, pressed(request.POST, "share"))
    return _back(request, campaign_id, f"{share.owner.display_name}’s version is now the one on offer.")


def _back(request: HttpRequest, campaign_id: str, message: str) -> HttpResponse:
    return saved(request, previous_page(request) or reverse("party:library", args=[campaign_id]), message)
