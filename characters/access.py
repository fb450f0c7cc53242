"""Loading a character for a user, with what that user may see and do."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404

from accounts.models import User
from campaigns.models import Campaign, Member
from characters.models import Approval, Character
from characters.models.prompts import FIGHT
from common.queries import prepared
from common.randomness import system_dice
from compendium.books import SearchableBook, book_for
from ledger.models import Ledger
from rules.emberwatch.character import Character as State
from rules.emberwatch.house_rules import DEFAULT_RULES
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.table import Table
from rules.values import Refusal, Refused


def _ledger_of(character: Character) -> Ledger:
    if character.ledger is None:
        raise Refused(Refusal("draft", f"{character.name} is still a draft. Finish building first."))
    return character.ledger


def sheet_for(character: Character) -> Sheet:
    rules = character.campaign.rules if character.campaign else DEFAULT_RULES
    return Sheet(_ledger_of(character).read(State), rules)


@dataclass
class Seat:
    """A character together with one user's role and permissions for it.

    Each part is worked out when first asked for.
    """

    character: Character
    user: User
    # The user's place in the character's campaign.
    is_member: bool = False
    is_gm: bool = False

    @property
    def id(self) -> str:
        return self.character.pk

    @property
    def campaign(self) -> Campaign | None:
        return self.character.campaign

    @cached_property
    def is_owner(self) -> bool:
        return self.character.owner_id == self.user.pk

    @property
    def as_gm(self) -> bool:
        """Whether the user has a GM's powers over the character. Outside a campaign, the owner does."""
        return self.is_gm if self.campaign else self.is_owner

    @property
    def may_act(self) -> bool:
        return self.is_owner or self.is_gm

    @property
    def may_see(self) -> bool:
        return self.may_act or (self.is_member and self.campaign is not None and self.campaign.share_sheets)

    @property
    def ledger(self) -> Ledger:
        return _ledger_of(self.character)

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_for(self.character)

    @property
    def state(self) -> State:
        return self.sheet.character

    @cached_property
    def book(self) -> SearchableBook:
        return book_for(self.character.owner_id, self.campaign)

    @cached_property
    def waiting(self) -> list[Approval]:
        return _waiting(self.id) if self.campaign else []

    @property
    def table(self) -> Table:
        return replace(self.table_for_play, held_xp=sum(approval.xp for approval in self.waiting))

    @property
    def table_for_play(self) -> Table:
        """The Table for anything but a purchase. It leaves out the XP that is held, which takes a query."""
        return Table(
            self.book,
            system_dice,
            as_gm=self.as_gm,
            in_campaign=self.campaign is not None,
            session_running=self.campaign is not None and self.campaign.session_running,
            tracked=self._is_in_tracked_fight,
        )

    def _is_in_tracked_fight(self) -> bool:
        campaign = self.character.campaign_id
        return campaign is not None and self.character.prompts.filter(kind=FIGHT, data__campaign=campaign).exists()

    def require_sight(self) -> "Seat":
        """Raise Http404 unless the user may see the character."""
        if not self.may_see:
            raise Http404
        return self

    def require_owner(self) -> "Seat":
        if not self.is_owner:
            raise PermissionDenied(f"Only {self.character.name}’s player can do that.")
        return self

    def require_actor(self) -> "Seat":
        if not self.may_act:
            raise PermissionDenied(f"Only {self.character.name}’s player and the GM can do that.")
        return self


def _living() -> QuerySet[Character]:
    return Character.objects.filter(deleted=None).select_related("ledger")


@prepared
def _character(character_id: str, user_id: int) -> QuerySet[Any]:
    """Query one character, annotated with `user_is_gm`, which is None for a user outside its campaign."""
    role = Member.objects.filter(campaign=OuterRef("campaign"), user=user_id).values("is_gm")
    characters = _living().select_related("campaign__latest_session").annotate(user_is_gm=Subquery(role))
    return characters.filter(pk=character_id)


@prepared
def _party(campaign_id: str) -> QuerySet[Character]:
    return _living().filter(campaign=campaign_id).select_related("owner").order_by("created", "pk")


@prepared
def _waiting(character_id: str) -> QuerySet[Approval]:
    return Approval.objects.filter(character=character_id, status=Approval.Status.WAITING)


def unchecked_seat(user: User, character_id: str) -> Seat:
    """Load a character's seat with no permission check, for callers that make their own."""
    for character in _character(character_id, user.pk):
        return Seat(character, user, is_member=character.user_is_gm is not None, is_gm=bool(character.user_is_gm))
    raise Http404


def seat_at(user: User, character_id: str) -> Seat:
    return unchecked_seat(user, character_id).require_sight()


def party_seats(member: Member) -> list[Seat]:
    """Load a seat for every character in the member's campaign, drafts too, in one query.

    The caller must check `may_see` before showing one.
    """
    characters = _party(member.campaign_id)
    for character in characters:
        character.campaign = member.campaign
    return [Seat(character, member.user, is_member=True, is_gm=member.is_gm) for character in characters]
