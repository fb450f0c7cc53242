"""Inviting people to a party, saying who plays which hero, and leaving."""

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.models.campaigns import new_invite
from common import limits
from common.events import ACCESS, publish
from emberfall import access, parties
from emberfall.models import SavedParty
from ledger.writer import lock
from rules.emberfall.actions.roster import SetPlayer
from rules.values import refuse


def people_in(saved: SavedParty) -> dict[str, User]:
    """Return the owner and then the players, by id."""
    joined = (player.user for player in saved.players.select_related("user").order_by("pk"))
    return {str(user.pk): user for user in (saved.owner, *joined)}


def _as_owner(user: User, party_id: str) -> SavedParty:
    saved = parties.locked_party(user, party_id)
    access.require_owner(user, saved)
    return saved


def _go_by(user: User, nickname: str) -> None:
    if nickname:
        user.nickname = nickname
        user.save(update_fields=["nickname"])


@transaction.atomic
def renew_invite(user: User, party_id: str, nickname: str = "") -> str:
    """Make a new invitation code, which replaces any earlier one."""
    saved = _as_owner(user, party_id)
    _go_by(user, nickname)
    saved.invite = code = new_invite()
    saved.save(update_fields=["invite"])
    publish(saved.topic)
    return code


def invited_to(invite: str) -> SavedParty:
    return get_object_or_404(SavedParty.objects.select_related("ledger", "owner"), invite=invite, deleted=None)


@transaction.atomic
def join(user: User, invite: str, nickname: str = "") -> SavedParty:
    """Join the party that an invitation names. Joining again changes nothing."""
    lock(SavedParty.objects.filter(invite=invite))
    saved = invited_to(invite)
    if str(user.pk) not in people_in(saved):
        limits.EMBERFALL_PLAYERS.check(saved.players.count())
        saved.players.create(user=user)
    _go_by(user, nickname)
    publish(saved.topic)
    return saved


@transaction.atomic
def assign(user: User, party_id: str, member: int, player_id: str | None) -> str:
    """Give a hero to one person, or with no id to anyone. Return a sentence that says so."""
    saved = _as_owner(user, party_id)
    hero = saved.read().member(member)
    publish(saved.topic)
    if not player_id:
        saved.assignments.filter(member=member).delete()
        return f"Anyone may play {hero.name}."
    player = people_in(saved).get(player_id) or refuse("unknown", "That player is not in the party.")
    saved.assignments.update_or_create(member=member, defaults={"user": player})
    if hero.played_by == "game":
        parties.act(user, party_id, SetPlayer(member=member, played_by="you"))
    return f"{player.display_name} plays {hero.name}."


@transaction.atomic
def remove(user: User, party_id: str, player_id: str) -> User:
    """Remove a player, or leave. Their heroes stay, for anyone to play.

    Removing someone else also renews the invitation, or they could come straight back.
    """
    saved = parties.locked_party(user, party_id)
    if player_id != str(user.pk):
        renew_invite(user, party_id)
    if (player := people_in(saved).get(player_id)) is None:
        raise Http404
    if player.pk == saved.owner_id:
        refuse("owner", "The owner cannot leave a party, but can delete it.")
    saved.players.filter(user=player).delete()
    saved.assignments.filter(user=player).delete()
    publish(saved.topic, kind=ACCESS)
    return player
