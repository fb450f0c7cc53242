"""Finding, founding, changing and deleting a user's parties."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from common import limits
from common.events import publish
from common.randomness import system_dice
from emberfall import access, tales
from emberfall.models import SavedParty
from ledger import batches
from ledger.models import Ledger, LedgerEntry
from ledger.undo import plan_ahead
from ledger.writer import Author, Receipt, Writer, lock, start
from rules.emberfall.actions.base import PartyAction
from rules.emberfall.actions.tales import BeginTale
from rules.emberfall.creation import Founding, found
from rules.emberfall.d20 import LogLine
from rules.emberfall.game import EMBERFALL
from rules.emberfall.party import Party
from rules.engine import Action, ActionOrUndo, Change
from rules.values import Refusal, Refused, Waivable
from rules.words import joined


class Acted(NamedTuple):
    saved: SavedParty
    party: Party
    receipt: Receipt


class PartyWriter(Writer[Party]):
    # Whether to refuse, until it is confirmed, an action that is probably a mistake.
    warns = False

    @cached_property
    def saved(self) -> SavedParty:
        return self.ledger.emberfall_party

    def admit(self, action: ActionOrUndo) -> None:
        access.require_control(self.author.user, self.saved, self.state, action)

    def admit_undo(self, entries: Sequence[LedgerEntry]) -> None:
        user = self.author.user
        if self.saved.owner_id != user.pk and (other := next((e for e in entries if e.actor_id != user.pk), None)):
            raise PermissionDenied(f"“{other.label}” was {other.actor_name}’s doing. Ask the party’s owner to undo it.")

    def written(self, before: Party, entry: LedgerEntry, change: Change[Party] | None) -> None:
        # Undoing a recruit frees the id for the next one, who must not inherit a player.
        if self.state.last_member_id < before.last_member_id:
            self.saved.assignments.filter(member__gt=self.state.last_member_id).delete()

    def decide(self, action: Action[Party, Any]) -> Change[Party] | Refusal:
        if self.warns and isinstance(action, PartyAction) and (warning := action.warning(self.state)):
            return action.refusal(self.state) or Waivable("wasted", warning)
        if isinstance(action, BeginTale):
            known = tales.tales_to_search(self.saved.owner_id, action.tale)
            return action.refusal(self.state) or action.among(known, self.state, system_dice)
        return action.decide(self.state, system_dice)


def owned(user: User, *, deleted: bool = False) -> QuerySet[SavedParty]:
    parties = user.emberfall_parties.filter(deleted__isnull=not deleted)
    return parties.select_related("ledger").order_by("-ledger__changed", "pk")


def party_of(user: User, party_id: str) -> SavedParty:
    return get_object_or_404(access.playable(user), pk=party_id)


def locked_party(user: User, party_id: str) -> SavedParty:
    lock(SavedParty.objects.filter(pk=party_id))
    return party_of(user, party_id)


def _even_if_deleted(user: User, party_id: str) -> SavedParty:
    """Return a party that the user owns, whether or not it is deleted."""
    saved = user.emberfall_parties.select_related("ledger").filter(pk=party_id).first() or party_of(user, party_id)
    access.require_owner(user, saved)
    return saved


def adopt(user: User, ledger: Ledger) -> SavedParty:
    """Save a new ledger as the user's party.

    Call it in the transaction that made the ledger, so that a refusal leaves none behind.
    """
    limits.EMBERFALL_PARTIES.check(user.emberfall_parties.count())
    return SavedParty.objects.create(owner=user, ledger=ledger)


@transaction.atomic
def create(user: User, founding: Founding) -> SavedParty:
    party = found(founding)
    label = f"The story begins with {joined(hero.name for hero in party.members)}"
    return adopt(user, start(EMBERFALL, party, Author(user), label))


def act(
    user: User, party_id: str, *actions: ActionOrUndo, key: str = "", promise: str = "", warn: bool = False
) -> Acted:
    ahead = plan_ahead(EMBERFALL, lambda: party_of(user, party_id).ledger, actions)
    with transaction.atomic():
        saved = locked_party(user, party_id)
        writer = PartyWriter(EMBERFALL, saved.ledger, saved.read(), Author(user), [saved.topic])
        writer.warns, writer.ahead = warn, ahead
        receipt = writer.write(actions, key, promise)
    return Acted(saved, writer.state, receipt)


def dice_lines(saved: SavedParty, numbers: Collection[int]) -> dict[int, list[LogLine]]:
    """Return the log lines, with their dice, that each of these ledger lines recorded."""
    return {
        entry.number: [LogLine.model_validate(line) for line in entry.content(EMBERFALL).get("lines") or ()]
        for entry in saved.ledger.entries.filter(number__in=numbers)
    }


def set_deleted(user: User, party_id: str, deleted: bool) -> SavedParty:
    saved = _even_if_deleted(user, party_id)
    saved.deleted = timezone.now() if deleted else None
    saved.save(update_fields=["deleted"])
    publish(saved.topic, kind="access")
    return saved


def purge(user: User, party_id: str) -> str:
    """Erase a deleted party for good, and return its name."""
    saved = _even_if_deleted(user, party_id)
    if not saved.deleted:
        raise Refused(Refusal("not_deleted", f"Delete {saved.name} first. Only a deleted party can go for good."))
    erase(SavedParty.objects.filter(pk=saved.pk))
    return saved.name


@transaction.atomic
def erase(parties: QuerySet[SavedParty]) -> None:
    ledgers = list(parties.values_list("ledger_id", flat=True))
    parties.delete()
    batches.erase(ledgers)
