"""Who may see a party, and who may act for each of its heroes."""

import re

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from accounts.models import User
from emberfall.models import Player, SavedParty
from rules.emberfall.actions import fights, health, legend, roster, testing
from rules.emberfall.party import Party
from rules.engine import ActionOrUndo

# Actions that name a hero but are done to them, and so are not that hero's player's choice.
DONE_TO_A_HERO = (health.StoryEvent, legend.TeachSkill, legend.TrainTalent, roster.Lead)


def playable(user: User) -> QuerySet[SavedParty]:
    """List the parties that the user owns or has joined, the latest played first."""
    joined = Player.objects.filter(user=user).values("party")
    parties = SavedParty.objects.filter(Q(owner=user) | Q(pk__in=joined), deleted=None)
    return parties.select_related("ledger").order_by("-ledger__changed", "pk")


def require_owner(user: User, saved: SavedParty) -> None:
    if saved.owner_id != user.pk:
        raise PermissionDenied("Only the party’s owner can do that.")


def players_by_hero(saved: SavedParty) -> dict[int, User]:
    return {row.member: row.user for row in saved.assignments.select_related("user")}


def require_control(user: User, saved: SavedParty, party: Party, action: ActionOrUndo) -> None:
    """Forbid an action that is another player's to choose.

    The owner may do anything for a hero but take their turn, which the owner can only have the game play.
    """
    takes_turn = party.fighting and isinstance(action, fights.MemberAction)
    if (saved.owner_id == user.pk and not takes_turn) or (member := _chooser(party, action)) is None:
        return
    hero = party.member(member)
    if isinstance(action, fights.PlayOn) and hero.played_by == "game":
        return
    if (player := players_by_hero(saved).get(member, user)) != user:
        raise PermissionDenied(f"{player.display_name} plays {hero.name}.")


def _chooser(party: Party, action: ActionOrUndo) -> int | None:
    """Return the id of the hero whose choice an action is, or None if it is the whole party's."""
    if isinstance(action, DONE_TO_A_HERO) or (isinstance(action, fights.Drink) and not party.fighting):
        return None
    if isinstance(action, fights.MemberAction):
        return action.actor(party).id
    if isinstance(action, fights.PlayOn):
        return party.fighting.turn if party.fighting else None
    if isinstance(action, testing.Reroll):
        return action.last(party).member
    return getattr(action, "member", None)


def holds_invitation(address: str) -> bool:
    """Whether a party's invitation code is part of this address."""
    return SavedParty.objects.filter(invite__in=re.findall(r"[\w-]+", address[:200]), deleted=None).exists()
