"""Loading a user's membership of a campaign, with the permission check."""

import re

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from accounts.models import User
from campaigns.models import Campaign, Member
from common.queries import prepared


@prepared
def _members(user_id: int, campaign_id: str) -> QuerySet[Member]:
    members = Member.objects.select_related("campaign__latest_session", "campaign__webhook")
    return members.filter(user=user_id, campaign=campaign_id)


def find_member(user: User, campaign_id: str) -> Member | None:
    """Return the user's membership, with its campaign loaded."""
    for member in _members(user.pk, campaign_id):
        member.user = user
        return member
    return None


def member_of(user: User, campaign_id: str) -> Member:
    """Like `find_member`, but raise Http404 for anyone who is not a member."""
    if member := find_member(user, campaign_id):
        return member
    raise Http404


def gm_of(user: User, campaign_id: str) -> Member:
    member = member_of(user, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return member


def holds_invitation(address: str) -> bool:
    """Whether a campaign's invitation code is part of this address."""
    return Campaign.objects.filter(invite__in=re.findall(r"[\w-]+", address[:200])).exists()
