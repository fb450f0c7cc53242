"""What a GM lets into a campaign. The caller has checked that the user is its GM."""

from typing import Any

from django.db import transaction

from accounts import limits
from accounts.models import User
from campaigns.events import publish
from campaigns.models import Campaign
from compendium.kinds import Kind
from compendium.models import Ban, Share


def share(campaign: Campaign, owner: User) -> None:
    Share.objects.get_or_create(campaign=campaign, owner=owner)
    publish(campaign.topic, kind="library")


def stop_sharing(campaign: Campaign, owner_id: int) -> None:
    Share.objects.filter(campaign=campaign, owner_id=owner_id).delete()
    publish(campaign.topic, kind="library")


@transaction.atomic
def ban(campaign: Campaign, kind: Kind[Any], key: str, name: str) -> None:
    """Characters who have it already keep it."""
    limits.BANS.check(campaign.bans.count())
    Ban.objects.get_or_create(campaign=campaign, kind=kind.key, key=key, defaults={"name": name})
    publish(campaign.topic, kind="library")


def lift_ban(campaign: Campaign, kind: Kind[Any], key: str) -> None:
    campaign.bans.filter(kind=kind.key, key=key).delete()
    publish(campaign.topic, kind="library")
