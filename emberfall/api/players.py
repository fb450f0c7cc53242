"""API routes for invitations, and for who plays which hero."""

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel

from accounts.access import current_user
from emberfall import access, parties, players
from emberfall.api.parties import PARTY
from emberfall.api.sheets import PartySheet, party_sheet
from rules.values import Line, Value

router = Router(tags=["emberfall"])


class PartyInvitation(Value):
    invite: Line


class HeroPlayer(Value):
    # Null lets anyone in the party play the hero.
    player: Line | None


class PartyPlayer(BaseModel):
    id: str
    name: str
    owner: bool
    # The ids of the members that only this player plays.
    members: list[int]


@router.post("/emberfall/parties/join", response=PartySheet)
def join_party(request: HttpRequest, invitation: PartyInvitation) -> PartySheet:
    saved = players.join(current_user(request), invitation.invite)
    return party_sheet(saved, saved.read())


@router.post(f"{PARTY}/invite", response=PartyInvitation)
def invite_to_party(request: HttpRequest, party_id: str) -> PartyInvitation:
    """Make a new invitation code. The old code stops working."""
    return PartyInvitation(invite=players.renew_invite(current_user(request), party_id))


@router.get(f"{PARTY}/players", response=list[PartyPlayer])
def list_party_players(request: HttpRequest, party_id: str) -> list[PartyPlayer]:
    saved = parties.party_of(current_user(request), party_id)
    assigned, heroes = access.players_by_hero(saved), saved.read().members
    return [
        PartyPlayer(
            id=key,
            name=user.display_name,
            owner=user.pk == saved.owner_id,
            members=[hero.id for hero in heroes if assigned.get(hero.id) == user],
        )
        for key, user in players.people_in(saved).items()
    ]


@router.put(f"{PARTY}/members/{{int:member}}/player", response=list[PartyPlayer])
def assign_hero(request: HttpRequest, party_id: str, member: int, chosen: HeroPlayer) -> list[PartyPlayer]:
    players.assign(current_user(request), party_id, member, chosen.player)
    return list_party_players(request, party_id)


@router.delete(f"{PARTY}/players/{{slug:player_id}}", response={204: None})
def remove_party_player(request: HttpRequest, party_id: str, player_id: str) -> Status[None]:
    """Remove a player, which also renews the invitation; or, with the caller's own id, leave."""
    players.remove(current_user(request), party_id, player_id)
    return Status(204, None)
