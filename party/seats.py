"""Seat links, which a GM makes so that a guest who has lost their cookie can get their seat back.

The link moves the seat to whoever confirms it. It signs nobody in, so all else that the guest has stays theirs.
"""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Member
from characters import notices
from characters.locking import locked_gm
from characters.models import Character, Passage
from characters.writing import lock_campaign
from common import limits
from common.events import ACCESS, publish
from ledger.writer import lock
from party.membership import members_of, release
from party.models import LeftNote, SeatLink
from party.models.links import SEAT_LINK_LASTS
from rules.values import refuse
from rules.words import joined


def _working_links() -> QuerySet[SeatLink]:
    """Query the seat links that still work: under an hour old, for a user still a guest, made by a current GM."""
    links = SeatLink.objects.filter(created__gt=timezone.now() - SEAT_LINK_LASTS)
    return links.filter(member__user__is_guest=True, made_by__is_gm=True)


def link_to(member: Member) -> SeatLink | None:
    return _working_links().filter(member=member).first()


def link_at(token: str) -> SeatLink:
    return get_object_or_404(_working_links().select_related("member__campaign", "member__user"), token=token)


def characters_of(member: Member) -> QuerySet[Character]:
    return member.campaign.characters.filter(owner=member.user, deleted=None).select_related("ledger")


@transaction.atomic
def make_link(user: User, campaign_id: str, member_id: str) -> SeatLink:
    """Make a link to a guest's seat, in place of any earlier one."""
    gm = locked_gm(user, campaign_id)
    member = get_object_or_404(members_of(gm.campaign), pk=member_id)
    if not member.user.is_guest:
        refuse("not_a_guest", f"{member.user.display_name} has a password, and can sign in from any browser.")
    SeatLink.objects.filter(member=member).delete()
    return SeatLink.objects.create(member=member, made_by=gm)


@transaction.atomic
def revoke_link(user: User, campaign_id: str, member_id: str) -> None:
    member = get_object_or_404(members_of(locked_gm(user, campaign_id).campaign), pk=member_id)
    SeatLink.objects.filter(member=member).delete()


@transaction.atomic
def take_seat(user: User, token: str) -> Member:
    """Move the link's seat and its characters to this user, use the link up, and tell the table."""
    lock_campaign(link_at(token).member.campaign_id)
    link = link_at(token)
    seat = link.member
    campaign, guest = seat.campaign, seat.user
    if user == guest:
        refuse("own_seat", "This seat is yours already. Open the link in the browser that should have it.")
    lock(Character.objects.filter(campaign=campaign))
    characters = list(characters_of(seat))
    limits.CHARACTERS.check(user.characters.count(), len(characters))
    link.delete()
    for character in characters:
        _hand_over(character, user)
    # The guest's deleted characters stay theirs, and leave the campaign.
    release(guest, campaign.characters.filter(owner=guest))
    campaign.library_shares.filter(owner=guest).delete()
    if user.is_guest and not user.nickname:
        user.nickname = guest.nickname
        user.save(update_fields=["nickname"])
    _tell_the_members(campaign, guest, user, characters)
    publish(campaign.topic, guest.topic, kind=ACCESS)
    return _reseat(seat, user)


def _hand_over(character: Character, user: User) -> None:
    private = Passage.objects.filter(character=character, field="private")
    for text in private.exclude(text="").values_list("text", flat=True):
        LeftNote.objects.create(owner=character.owner, character_name=character.name, text=text)
    private.delete()
    character.owner = user
    character.save(update_fields=["owner"])


def _reseat(seat: Member, user: User) -> Member:
    """Give the seat to the user. One who is at the table already ends with a single seat."""
    kept = seat.campaign.members.filter(user=user).first() or seat
    kept.user, kept.is_gm = user, kept.is_gm or seat.is_gm
    if kept is not seat:
        seat.delete()
    kept.save()
    return kept


def _tell_the_members(campaign: Campaign, guest: User, user: User, characters: list[Character]) -> None:
    holding = f", with {joined(each.name for each in characters)}," if characters else ""
    taker = "a guest in another browser" if user.is_guest else "the account"
    text = f"{guest.display_name}’s seat{holding} has moved to {taker}: {user.display_name}."
    campaign.announcement = "\n".join([*campaign.announcements[-4:], " ".join(text.split())])
    campaign.announced = timezone.now()
    campaign.save(update_fields=["announcement", "announced"])
    for character in campaign.characters.filter(deleted=None).exclude(ledger=None):
        notices.tell(character, text)
