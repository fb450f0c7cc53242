"""Giving an Asset or an item to another member of the party."""

from django.db import transaction

from accounts.models import User
from characters.access import Seat, seat_at
from characters.writing import Outcome, act_together, lock_campaign
from play.hits import actor_seat
from play.party import campaign_id_of, companion
from rules.emberwatch.actions.assets import asset_of, missing_asset
from rules.emberwatch.actions.gifts import HandOverAsset, HandOverItem, ReceiveAsset, ReceiveItem
from rules.emberwatch.wealth.carrying import ItemId, carried_by, missing_item
from rules.engine import ActionOrUndo
from rules.values import Line, Refusal, Refused, Value, granted


class Gift(Value):
    # A character's id.
    to: Line
    asset: ItemId | None = None
    item: ItemId | None = None


def locked_in_party(user: User, character_id: str) -> Seat:
    lock_campaign(campaign_id_of(seat_at(user, character_id).require_actor()))
    return actor_seat(user, character_id)


@transaction.atomic
def give(user: User, character_id: str, gift: Gift) -> Outcome:
    giver = locked_in_party(user, character_id)
    state, to = giver.state, companion(giver, gift.to).state.name
    halves: tuple[ActionOrUndo, ActionOrUndo]
    if gift.asset and not gift.item:
        asset = granted(asset_of(state, gift.asset) or missing_asset(state))
        halves = HandOverAsset(asset=asset.id, to=to), ReceiveAsset(asset=asset, giver=state.name)
    elif gift.item and not gift.asset:
        carried = granted(carried_by(state, gift.item) or missing_item(state))
        halves = HandOverItem(item=carried.id, to=to), ReceiveItem(carried=carried, giver=state.name)
    else:
        raise Refused(Refusal("missing", "A gift is one Asset or one item."))
    return act_together(user, campaign_id_of(giver), zip((giver.id, gift.to), halves, strict=True))[0]
