"""A user's characters as a collection: listing, archiving, deleting and restoring them."""

from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from characters import drafts
from characters.access import seat_at
from characters.approvals import withdraw_all
from characters.enrolment import settle_in
from characters.models import Character
from characters.writing import act, lock_campaign, locked_seat
from common import limits
from common.events import ACCESS, publish
from ledger import batches
from rules.aliases import renamed_argument
from rules.emberwatch.actions.identity import Rename
from rules.values import Refusal, Refused

Listing = Literal["active", "archived", "deleted"]


@renamed_argument("shelf", "listing")
def listed(user: User, listing: Listing) -> QuerySet[Character]:
    characters = user.characters.select_related("ledger", "campaign").order_by("-created", "pk")
    if listing == "deleted":
        return characters.exclude(deleted=None)
    return characters.filter(deleted=None, archived=listing == "archived")


def rename(user: User, character_id: str, name: str) -> None:
    action = Rename(name=name)
    if seat_at(user, character_id).character.is_draft:
        drafts.edit_draft(user, character_id, lambda build, _: build.but(name=action.name))
    else:
        act(user, character_id, action)


def set_archived(user: User, character_id: str, archived: bool) -> Character:
    """Archive a character, or bring it back. This only tidies the owner's list: a campaign still has the character."""
    character = seat_at(user, character_id).require_owner().character
    character.archived = archived
    character.save(update_fields=["archived"])
    return character


@transaction.atomic
def delete(user: User, character_id: str) -> Character:
    seat_at(user, character_id).require_owner()
    character = locked_seat(user, character_id).character
    character.deleted = timezone.now()
    character.save(update_fields=["deleted"])
    withdraw_all(character)
    publish(*character.topics, kind=ACCESS)
    return character


@transaction.atomic
def restore(user: User, character_id: str) -> Character:
    deleted = listed(user, "deleted")
    if campaign_id := get_object_or_404(deleted, pk=character_id).campaign_id:
        lock_campaign(campaign_id)
    # Read again: its player may have been removed, or the campaign deleted, while this waited.
    character = get_object_or_404(deleted, pk=character_id)
    if campaign := character.campaign:
        if campaign.members.filter(user=user).exists():
            limits.PARTY.check(campaign.characters.filter(deleted=None).count())
        else:
            character.campaign = None
    character.deleted = None
    character.save(update_fields=["deleted", "campaign"])
    settle_in(user, character_id)
    publish(*character.topics)
    return character


def purge(user: User, character_id: str) -> str:
    """Delete a character for good, and return its name.

    It must have been deleted already, so that one slip never loses one.
    """
    character = listed(user, "deleted").filter(pk=character_id).first()
    if character is None:
        name = seat_at(user, character_id).require_owner().character.name
        raise Refused(Refusal("not_deleted", f"Delete {name} first. Only a deleted character can go for good."))
    name = character.name
    erase(Character.objects.filter(pk=character.pk))
    return name


@transaction.atomic
def erase(characters: QuerySet[Character]) -> None:
    doomed = list(characters)
    characters.delete()
    batches.erase([character.ledger_id for character in doomed if character.ledger_id])
    for character in doomed:
        publish(*character.topics, kind=ACCESS)
