"""Joining and leaving a campaign, and bringing characters in and out."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.access import member_of
from campaigns.models import Campaign, Member
from characters.access import seat_at
from characters.approvals import withdraw_all
from characters.enrolment import settle_in
from characters.locking import locked_gm
from characters.models import Character
from characters.writing import lock_campaign, locked_seat
from common import limits
from common.events import ACCESS, publish
from ledger.writer import lock
from rules.values import Refusal, Refused


def invited_to(invite: str) -> Campaign:
    return get_object_or_404(Campaign, invite=invite)


def free_characters(user: User) -> QuerySet[Character]:
    """Return the user's characters that could be brought to a campaign."""
    characters = user.characters.filter(campaign=None, deleted=None, archived=False)
    return characters.select_related("ledger").order_by("-created")


@transaction.atomic
def join(user: User, invite: str, character_id: str | None = None) -> Member:
    """Join the campaign that an invitation names. Joining again changes nothing, but may bring another character."""
    lock_campaign(invited_to(invite).pk)
    campaign = invited_to(invite)
    if not campaign.members.filter(user=user).exists():
        limits.MEMBERS.check(campaign.members.count())
        campaign.members.create(user=user)
        publish(campaign.topic)
    if character_id:
        bring(user, campaign.pk, character_id)
    return member_of(user, campaign.pk)


@transaction.atomic
def bring(user: User, campaign_id: str, character_id: str) -> Character:
    lock_campaign(campaign_id)
    campaign = member_of(user, campaign_id).campaign
    seat_at(user, character_id).require_owner()
    character = locked_seat(user, character_id).character
    if character.campaign == campaign:
        return character
    if character.campaign:
        message = f"{character.name} is in “{character.campaign}”. Take them out of it first, or bring a duplicate."
        raise Refused(Refusal("in_another_campaign", message))
    limits.PARTY.check(campaign.characters.filter(deleted=None).count())
    # The new GM has reviewed none of this character's ledger.
    character.campaign, character.reviewed_entry = campaign, 1
    character.save(update_fields=["campaign", "reviewed_entry"])
    settle_in(user, character_id)
    publish(*character.topics, kind=ACCESS)
    return character


@transaction.atomic
def take_out(user: User, campaign_id: str, character_id: str) -> Character:
    """Take a character out of a campaign, as its player or the GM. The player stays in the campaign."""
    lock_campaign(campaign_id)
    member = member_of(user, campaign_id)
    characters = member.campaign.characters.filter(pk=character_id, deleted=None)
    character = get_object_or_404(characters)
    if not (member.is_gm or character.owner_id == user.pk):
        raise PermissionDenied("Only its player or the GM can take a character out of the campaign.")
    release(user, characters)
    return character


def release(user: User, characters: QuerySet[Character]) -> None:
    """Move characters out of their campaign, each with its whole ledger. The caller holds the campaign's lock."""
    lock(characters)
    for character in characters.all():
        publish(*character.topics, kind=ACCESS)
        withdraw_all(character)
        character.campaign = None
        character.save(update_fields=["campaign"])
        if character.deleted is None:
            settle_in(user, character.pk)


@transaction.atomic
def remove(user: User, campaign_id: str, member_id: str) -> Member:
    """Remove a member, with their characters. The GM may remove anyone, and anyone may remove themselves."""
    lock_campaign(campaign_id)
    actor = member_of(user, campaign_id)
    if not (actor.is_gm or actor.pk == member_id):
        raise PermissionDenied("Only the GM can remove someone else.")
    campaign = actor.campaign
    leaver = _member(campaign, member_id)
    _keep_a_gm(leaver)
    release(user, campaign.characters.filter(owner=leaver.user))
    campaign.library_shares.filter(owner=leaver.user).delete()
    campaign.members.filter(pk=member_id).delete()
    publish(campaign.topic, leaver.user.topic, kind=ACCESS)
    return leaver


def leave(user: User, campaign_id: str) -> Member:
    return remove(user, campaign_id, member_of(user, campaign_id).pk)


@transaction.atomic
def set_role(user: User, campaign_id: str, member_id: str, is_gm: bool) -> Member:
    campaign = locked_gm(user, campaign_id).campaign
    member = _member(campaign, member_id)
    if not is_gm:
        _keep_a_gm(member)
    member.is_gm = is_gm
    member.save(update_fields=["is_gm"])
    publish(campaign.topic, kind=ACCESS)
    return member


def _member(campaign: Campaign, member_id: str) -> Member:
    return get_object_or_404(members_of(campaign), pk=member_id)


def _keep_a_gm(going: Member) -> None:
    if going.is_gm and not going.campaign.members.filter(is_gm=True).exclude(pk=going.pk).exists():
        raise Refused(
            Refusal("last_gm", "A campaign needs a GM. Make someone else a GM first, or delete the campaign.")
        )


def members_of(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.select_related("user").order_by("-is_gm", "joined", "pk")
