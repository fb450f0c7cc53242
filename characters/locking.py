"""Locks on a campaign and its party. Call these inside a transaction."""

from accounts.models import User
from campaigns.access import gm_of
from campaigns.models import Member
from characters.access import Seat, party_seats
from characters.writing import lock_campaign
from ledger.writer import lock


def locked_gm(user: User, campaign_id: str) -> Member:
    lock_campaign(campaign_id)
    return gm_of(user, campaign_id)


def locked_party(member: Member) -> list[Seat]:
    """Lock the party's characters and load their seats, so that none changes before the caller acts."""
    lock(member.campaign.characters.all())
    return party_seats(member)
