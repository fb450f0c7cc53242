"""The party's stash. Every change to it holds the campaign's lock, so nothing is ever in two places."""

from django.db import transaction
from django.http import Http404

from accounts.models import User
from campaigns.access import member_of
from characters.access import seat_at
from characters.locking import locked_gm
from characters.writing import Outcome, act, act_together, lock_campaign
from common import limits
from common.events import publish
from compendium.books import book_for
from encounters import preparing
from encounters.loot import stash_fields
from party.models import StashedAsset
from play.gifts import locked_in_party
from play.party import campaign_id_of
from rules.emberwatch.actions import Action
from rules.emberwatch.actions.assets import asset_of, missing_asset
from rules.emberwatch.actions.gifts import HandOverAsset, HandOverItem, ReceiveAsset, ReceiveItem, boxes_spent_from
from rules.emberwatch.wealth.assets import Asset, Tags
from rules.emberwatch.wealth.carrying import carried_by, missing_item
from rules.emberwatch.wealth.items import CarriedItem
from rules.emberwatch.wealth.loot import Treasure, WantedGear
from rules.values import Name, Refusal, Refused, Value, granted, refuse

THE_STASH = "the party’s stash"


class Loot(Value):
    name: Name
    tags: Tags = ()


def _add(campaign_id: str, **fields: object) -> StashedAsset:
    limits.STASH.check(StashedAsset.objects.filter(campaign_id=campaign_id).count())
    publish(f"campaign:{campaign_id}")
    return StashedAsset.objects.create(campaign_id=campaign_id, **fields)


def _keep(campaign_id: str, loot: Loot | Asset, left_by: str) -> StashedAsset:
    return _add(campaign_id, name=loot.name, tags=list(loot.tags), left_by=left_by)


def _keep_gear(campaign_id: str, carried: CarriedItem, left_by: str, boxes_spent: int = 0) -> StashedAsset:
    stashed = _keep(campaign_id, Loot(name=carried.name), left_by)
    stashed.carried, stashed.boxes_spent = carried.model_dump(mode="json"), boxes_spent
    stashed.save()
    return stashed


def _keep_treasure(campaign_id: str, treasure: Treasure) -> StashedAsset:
    return _add(campaign_id, **stash_fields(treasure))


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
    received: Action = ReceiveAsset(asset=Asset(id=1, name=stashed.name, tags=stashed.tags), giver=THE_STASH)
    if stashed.carried:
        received = ReceiveItem(carried=stashed.carried, giver=THE_STASH, boxes_spent=stashed.boxes_spent)
    return act_together(user, campaign_id, [(character_id, received)])[0]


@transaction.atomic
def grant_gear(user: User, campaign_id: str, wanted: WantedGear) -> StashedAsset:
    return _keep_treasure(campaign_id, wanted.found_in(book_for(user.pk, locked_gm(user, campaign_id).campaign)))


@transaction.atomic
def deposit_gear(user: User, character_id: str, item_id: int) -> Outcome:
    seat = locked_in_party(user, character_id)
    carried = granted(carried_by(seat.state, item_id) or missing_item(seat.state))
    _keep_gear(campaign_id_of(seat), carried, seat.state.name, boxes_spent_from(seat.state, carried))
    return act(user, character_id, HandOverItem(item=carried.id, to=THE_STASH))


@transaction.atomic
def hand_out_loot(user: User, campaign_id: str, prepared_id: str) -> list[StashedAsset]:
    """Moves a prepared encounter's loot to the stash."""
    loot = preparing.prepared_at(locked_gm(user, campaign_id), prepared_id).plan.loot
    if not loot:
        refuse("no_loot", "This encounter has no loot left.")
    preparing.change(user, campaign_id, prepared_id, lambda plan: plan.but(loot=()))
    return [_keep_treasure(campaign_id, each) for each in loot]
