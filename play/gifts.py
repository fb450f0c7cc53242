"""Giving an Asset or an item to another member of the party."""

from django.db import transaction

from accounts.models import User
from characters.access import Seat, seat_at
from characters.writing import Outcome, act_together, lock_campaign
from play.hits import actor_seat
from play.party import campaign_id_of, companion
from rules.emberwatch.actions.gifts import gift_actions
from rules.emberwatch.anyway import Anyway
from rules.emberwatch.wealth.carrying import ItemId
from rules.values import Line, granted


class Gift(Anyway):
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
    halves = granted(
        gift_actions(giver.state, companion(giver, gift.to).state.name, gift.asset, gift.item, anyway=gift.anyway)
    )
    return act_together(user, campaign_id_of(giver), zip((giver.id, gift.to), halves, strict=True))[0]
