"""The party's stash. Every change to it holds the campaign's lock, so an Asset is never in two places."""

from django.db import transaction
from django.http import Http404

from accounts.models import User
from campaigns.access import member_of
from characters.access import seat_at
from characters.locking import locked_gm
from characters.writing import Outcome, act, act_together, lock_campaign
from common import limits
from common.events import publish
from party.models import StashedAsset
from play.gifts import locked_in_party
from play.party import campaign_id_of
from rules.emberwatch.actions.assets import asset_of, missing_asset
from rules.emberwatch.actions.gifts import HandOverAsset, ReceiveAsset
from rules.emberwatch.wealth.assets import Asset, Tags
from rules.values import Name, Refusal, Refused, Value, granted

THE_STASH = "the party’s stash"


class Loot(Value):
    name: Name
    tags: Tags = ()


def _keep(campaign_id: str, loot: Loot | Asset, left_by: str) -> StashedAsset:
    limits.STASH.check(StashedAsset.objects.filter(campaign_id=campaign_id).count())
    publish(f"campaign:{campaign_id}")
    return StashedAsset.objects.create(campaign_id=campaign_id, name=loot.name, tags=list(loot.tags), left_by=left_by)


def _taken_out(campaign_id: str, stashed_id: str) -> StashedAsset:
    stashed = StashedAsset.objects.filter(campaign_id=campaign_id, pk=stashed_id).first()
    if stashed is None:
        raise Refused(Refusal("gone", "That is no longer in the stash."))
    stashed.delete()
    publish(f"campaign:{campaign_id}")
    return stashed


@transaction.atomic
def grant(user: User, campaign_id: str, loot: Loot) -> StashedAsset:
    return _keep(locked_gm(user, campaign_id).campaign_id, loot, "the GM")


@transaction.atomic
def discard(user: User, campaign_id: str, stashed_id: str) -> StashedAsset:
    return _taken_out(locked_gm(user, campaign_id).campaign_id, stashed_id)


@transaction.atomic
def deposit(user: User, character_id: str, asset_id: int) -> Outcome:
    seat = locked_in_party(user, character_id)
    asset = granted(asset_of(seat.state, asset_id) or missing_asset(seat.state))
    _keep(campaign_id_of(seat), asset, seat.state.name)
    return act(user, character_id, HandOverAsset(asset=asset.id, to=THE_STASH))


@transaction.atomic
def withdraw(user: User, campaign_id: str, stashed_id: str, character_id: str) -> Outcome:
    lock_campaign(campaign_id)
    member_of(user, campaign_id)
    if seat_at(user, character_id).require_actor().character.campaign_id != campaign_id:
        raise Http404
    stashed = _taken_out(campaign_id, stashed_id)
    received = ReceiveAsset(asset=Asset(id=1, name=stashed.name, tags=stashed.tags), giver=THE_STASH)
    return act_together(user, campaign_id, [(character_id, received)])[0]
