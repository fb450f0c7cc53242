"""Sharing libraries with a campaign, and banning entries in it. The caller has checked that the user is its GM."""

from typing import Any

from django.http import Http404

from accounts.models import User
from campaigns.models import Campaign
from common import limits
from common.events import publish
from compendium.books import book_for
from compendium.keys import name_from
from compendium.kinds import Kind
from compendium.models import Ban, Share

LONGEST_KEY = 200


def share(campaign: Campaign, owner: User) -> None:
    Share.objects.get_or_create(campaign=campaign, owner=owner)
    publish(campaign.topic, kind="library")


def stop_sharing(campaign: Campaign, share_id: str) -> None:
    Share.objects.filter(campaign=campaign, pk=share_id).delete()
    publish(campaign.topic, kind="library")


def ban(campaign: Campaign, kind: Kind[Any], key: str) -> Ban:
    """Ban a Talent or item in a campaign.

    Any key can be banned, since it may be in a player's own library. Characters who have it keep it.
    """
    if len(key) > LONGEST_KEY:
        raise Http404
    limits.BANS.check(campaign.bans.count())
    offered = book_for(None, campaign).catalogue(kind).get(key)
    name = offered.name if offered else name_from(key)[:LONGEST_KEY]
    row, _ = Ban.objects.get_or_create(campaign=campaign, kind=kind.key, key=key, defaults={"name": name})
    publish(campaign.topic, kind="library")
    return row


def lift_ban(campaign: Campaign, kind: Kind[Any], key: str) -> None:
    campaign.bans.filter(kind=kind.key, key=key).delete()
    publish(campaign.topic, kind="library")
