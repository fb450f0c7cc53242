"""Loads a campaign as one user may have it."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.models import Member


def member_of(user: User, campaign_id: str) -> Member:
    """With its campaign loaded. To anyone else, the campaign does not exist."""
    members = Member.objects.select_related("campaign__latest_session")
    member = get_object_or_404(members, user=user, campaign_id=campaign_id)
    member.user = user
    return member


def gm_of(user: User, campaign_id: str) -> Member:
    member = member_of(user, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return member
