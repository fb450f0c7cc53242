"""Finds entries that differ between a campaign's shared libraries, and stores the GM's choice of version."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.models import Campaign
from common.events import publish
from compendium.kinds import Kind
from compendium.models import Entry, Overruled, Share
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item
from rules.words import joined

MOST_LISTED = 200


@dataclass(frozen=True)
class Clash:
    key: str
    # Each library's version. The first is the one on offer.
    versions: list[tuple[Share, Talent | Item]]


def clashes_in(shares: Iterable[Share], kind: Kind[Any]) -> list[Clash]:
    """The keys that several of one campaign's shared libraries hold in different versions."""
    by_owner = {share.owner_id: share for share in shares}
    if len(by_owner) < 2:
        return []
    entries = Entry.objects.filter(owner__in=by_owner, kind=kind.key)
    doubled = entries.values("key").annotate(times=Count("pk")).filter(times__gt=1).values("key")
    overruled = {*Overruled.objects.filter(share__in=by_owner.values(), kind=kind.key).values_list("share", "key")}
    versions = defaultdict(list)
    for entry in entries.filter(key__in=doubled).order_by("key", "owner_id"):
        versions[entry.key].append((by_owner[entry.owner_id], kind.read(entry.data, entry.format)))
    found = (
        Clash(key, sorted(each, key=lambda version: (version[0].pk, key) in overruled))
        for key, each in versions.items()
        if any(thing != each[0][1] for _, thing in each)
    )
    return list(found)[:MOST_LISTED]


@transaction.atomic
def choose(campaign: Campaign, kind: Kind[Any], key: str, share_id: str) -> Share:
    """Offer this library's version in the campaign. The caller has checked that the user is its GM."""
    shares = campaign.library_shares.filter(owner__library__kind=kind.key, owner__library__key=key)
    chosen = get_object_or_404(shares.select_related("owner"), pk=share_id)
    Overruled.objects.filter(share__campaign=campaign, kind=kind.key, key=key).delete()
    others = shares.exclude(pk=chosen.pk)
    Overruled.objects.bulk_create(
        (Overruled(share=each, kind=kind.key, key=key) for each in others), ignore_conflicts=True
    )
    publish(campaign.topic, kind="library")
    return chosen


def forget(owner: User, kind: Kind[Any], keys: Iterable[str]) -> None:
    """Clear the GM's choices of version for entries that this owner has deleted, so that other versions are offered."""
    rivals = Overruled.objects.filter(share__campaign__library_shares__owner=owner, kind=kind.key)
    rivals.filter(key__in=set(keys) & set(rivals.values_list("key", flat=True))).delete()


def note_for(owner: User, kind: Kind[Any], keys: Iterable[str]) -> str:
    """Return a warning if another GM's shared version of a just-saved entry differs, or else ""."""
    saved, passed_over, rivalled = set(keys), list[str](), list[str]()
    for campaign in Campaign.objects.filter(library_shares__owner=owner):
        for clash in clashes_in(campaign.library_shares.all(), kind):
            if clash.key in saved:
                (rivalled if clash.versions[0][0].owner_id == owner.pk else passed_over).append(f"“{campaign}”")
    if passed_over:
        names = joined(dict.fromkeys(passed_over))
        return f" Players in {names} get another GM’s {kind.noun} of that name. Choose one on its Library page."
    if rivalled:
        return (
            f" Another GM of {joined(dict.fromkeys(rivalled))} has a {kind.noun} of the same name. Players get yours."
        )
    return ""
