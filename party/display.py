"""The shared display for a TV: its link, and what it shows. That is only what every player may see."""

from typing import NamedTuple

from django.db import transaction
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.models import Campaign, Member, Roll
from characters.access import Seat
from characters.locking import locked_gm
from common.events import ACCESS, publish
from encounters.loading import LoadedFight
from party.models import DisplayLink
from rules.emberwatch.combat.board import Board

LATEST_ROLLS = 6


def link_of(campaign: Campaign) -> DisplayLink | None:
    return DisplayLink.objects.filter(campaign=campaign).first()


@transaction.atomic
def make_link(user: User, campaign_id: str) -> DisplayLink:
    """Return the campaign's link, making one if it has none."""
    return DisplayLink.objects.get_or_create(campaign=locked_gm(user, campaign_id).campaign)[0]


@transaction.atomic
def revoke_link(user: User, campaign_id: str) -> None:
    campaign = locked_gm(user, campaign_id).campaign
    DisplayLink.objects.filter(campaign=campaign).delete()
    publish(campaign.topic, kind=ACCESS)


def campaign_at(token: str) -> Campaign:
    return get_object_or_404(DisplayLink.objects.select_related("campaign__latest_session"), token=token).campaign


class Display(NamedTuple):
    seats: list[Seat]
    board: Board
    rolls: list[Roll]


def display_of(campaign: Campaign) -> Display:
    """Load the seats, fight and rolls for the shared display.

    It loads them as a player with no character, so the checks that keep secrets from players apply here too.
    """
    fight = LoadedFight(Member(campaign=campaign, user=User()))
    rolls = campaign.rolls.filter(hidden=False)[:LATEST_ROLLS]
    return Display(list(fight.seats.values()), fight.board(), list(rolls))
