"""Filling a campaign with ready-made characters, for a GM who wants to try a fight at once."""

from django.db import transaction

from accounts.models import User
from characters import building
from characters.access import Seat
from characters.locking import locked_gm
from rules.emberwatch.forecast.tuning import TYPICAL_PARTY


@transaction.atomic
def add_party(user: User, campaign_id: str) -> list[Seat]:
    """Add the four ready-made characters that the bestiary is tuned against, as the GM's own."""
    campaign = locked_gm(user, campaign_id).campaign
    return [building.finish(user, building.begin(user, key, campaign).pk) for key in TYPICAL_PARTY]
