"""Every change to a finished character goes through `act`, or `act_together` for several characters."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from accounts.models import User
from campaigns.discord import announce
from campaigns.models import Campaign
from characters import mirrors, side_effects
from characters.access import Seat, seat_at, unchecked_seat
from characters.models import Approval, Character
from common import limits
from common.events import publish
from common.queries import prepared
from ledger.models import LedgerEntry
from ledger.undo import plan_ahead
from ledger.writer import Author, Receipt, Writer, lock, prepared_lock
from rules.emberwatch.actions.bodily import DicedChange
from rules.emberwatch.actions.purchases import Buy, Purchase
from rules.emberwatch.actions.spells import Lashed
from rules.emberwatch.actions.talent_effects import used_up_by
from rules.emberwatch.actions.wealth import ResourcesRolled
from rules.emberwatch.character import Character as State
from rules.emberwatch.combat.collapse import check_collapse
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.sheet import Sheet
from rules.engine import Action, ActionOrUndo, Change
from rules.values import Refusal, Refused


@prepared
def _asked_with_key(character_id: str, key: str) -> QuerySet[Approval]:
    """Query the requests made with this idempotency key, newest first.

    A declined or withdrawn one can be made again with the same key.
    """
    return Approval.objects.filter(character=character_id, key=key).order_by("-created")


class Outcome(NamedTuple):
    # The character's seat, with the sheet as it is after the change.
    seat: Seat
    receipt: Receipt

    def last_lines(self, count: int) -> tuple[int, ...]:
        """The numbers of the ledger's latest lines."""
        length = self.seat.ledger.length
        return tuple(range(length - count + 1, length + 1))


def author_at(seat: Seat) -> Author:
    return Author(seat.user, by_gm=seat.is_gm, session_name=seat.campaign.moment if seat.campaign else "")


def burned_an_asset(entry: LedgerEntry) -> bool:
    change = entry.read_change(EMBERWATCH) if entry.kind == ResourcesRolled.kind else None
    return isinstance(change, ResourcesRolled) and bool(change.burned)


def undo_takes_gm(seat: Seat, entry: LedgerEntry) -> bool:
    if seat.campaign is None or seat.is_gm:
        return False
    if burned_an_asset(entry):
        return True
    session = seat.campaign.latest_session
    return entry.by_gm or entry.kind == Lashed.kind or (session is not None and entry.created < session.started)


class CharacterWriter(Writer[State]):
    def __init__(self, seat: Seat) -> None:
        super().__init__(EMBERWATCH, seat.ledger, seat.state, author_at(seat), seat.character.topics)
        self.seat = seat

    def admit(self, action: ActionOrUndo) -> None:
        if action.who == "owner":
            self.seat.require_owner()
        elif action.who == "either":
            self.seat.require_actor()
        elif action.who == "gm" and not self.seat.as_gm:
            raise PermissionDenied("Only the GM can do that.")

    def admit_undo(self, entries: Sequence[LedgerEntry]) -> None:
        for entry in entries:
            if undo_takes_gm(self.seat, entry):
                why = "is the GM’s line" if entry.by_gm else "is from before the latest session"
                why = "is a Lash" if entry.kind == Lashed.kind else why
                why = "burned an Asset" if burned_an_asset(entry) else why
                raise PermissionDenied(f"“{entry.label}” {why}, so only the GM can undo it.")

    def decide(self, action: Action[State, Any]) -> Change[State] | Refusal:
        change = action.decide(self.state, self.seat.table if isinstance(action, Buy) else self.seat.table_for_play)
        return change if isinstance(change, Refusal) else check_collapse(self.state, action, change) or change

    def hold(self, action: Action[State, Any], change: Change[State], key: str) -> Receipt | None:
        seat = self.seat
        if not (seat.campaign and isinstance(change, Purchase) and seat.table.spending_needs_approval):
            return None
        asked = action.model_dump(mode="json")
        if any(approval.action == asked for approval in seat.waiting):
            raise Refused(Refusal("already_waiting", f"You have already asked the GM for {change.what}."))
        limits.APPROVALS.check(len(seat.waiting))
        approval = seat.character.approvals.create(
            campaign=seat.campaign, action=asked, label=change.what, xp=change.price, key=key
        )
        seat.waiting.append(approval)
        return _waiting_receipt(approval)

    def recall(self, key: str) -> Receipt | None:
        approval = next(iter(_asked_with_key(self.seat.id, key)), None) if self.seat.campaign else None
        if approval is None:
            return None
        if approval.status == Approval.Status.WAITING:
            return _waiting_receipt(approval)
        return Receipt(approval.label, approval.entry) if approval.entry else None

    def written(self, before: State, entry: LedgerEntry, change: Change[State] | None) -> None:
        earlier, self.seat.sheet = self.seat.sheet, Sheet(self.state, self.seat.sheet.rules)
        side_effects.tell_allies(self.seat, earlier)
        mirrors.follow(self.seat.character, before, self.state, entry)
        side_effects.follow(self.seat, change)
        if self.seat.campaign and (before.lashes, before.lasting) != (self.state.lashes, self.state.lasting):
            # The Table lists these apart from the character's own card.
            publish(self.seat.campaign.topic)
        if entry.undoes:
            side_effects.follow_undo(self.seat, entry)
        if change and self.state.level > before.level:
            announce(self.seat.campaign, "levels", f"{self.state.name} reached level {self.state.level}")
        if isinstance(change, DicedChange) and change.records and (spent := used_up_by(change.records[0], self.state)):
            self.write(spent)

    def about(self, before: State, receipt: Receipt) -> str:
        # A party's pages list requests, name characters in many places, and compare their XP.
        was, now = ((state.name, state.xp_earned, state.active) for state in (before, self.state))
        return f"sheet:{self.seat.id}" if was == now and not receipt.waiting else ""


@prepared_lock
def lock_character(character_id: str) -> QuerySet[Character]:
    return Character.objects.filter(pk=character_id)


def _waiting_receipt(approval: Approval) -> Receipt:
    return Receipt(f"Asked the GM for {approval.label}. {approval.xp} XP is held until then.", waiting=approval.pk)


def locked_seat(user: User, character_id: str) -> Seat:
    """Lock a character until the transaction ends, and load its seat. It checks no permission."""
    lock_character(character_id)
    return unchecked_seat(user, character_id)


def lock_campaign(campaign_id: str) -> None:
    """Lock a campaign until the transaction ends.

    Take it before locking several characters, or a campaign and a character, so that none can deadlock.
    """
    lock(Campaign.objects.filter(pk=campaign_id))


def act(user: User, character_id: str, *actions: ActionOrUndo, key: str = "", promise: str = "") -> Outcome:
    """Take actions on a character as this user, and write them to its ledger. All of them happen, or none."""
    ahead = plan_ahead(EMBERWATCH, lambda: seat_at(user, character_id).require_actor().ledger, actions)
    with transaction.atomic():
        seat = locked_seat(user, character_id)
        unseen_is_fine = all(action.who == "server" or (action.who == "ally" and seat.is_member) for action in actions)
        if not (seat.may_see or unseen_is_fine):
            raise Http404
        writer = CharacterWriter(seat)
        writer.ahead = ahead
        return Outcome(seat, writer.write(actions, key, promise))


@transaction.atomic
def act_together(user: User, campaign_id: str, orders: Iterable[tuple[str, ActionOrUndo]]) -> list[Outcome]:
    """Take actions on several of a campaign's characters, in the order given. All of them happen, or none."""
    lock_campaign(campaign_id)
    outcomes = [act(user, character_id, action) for character_id, action in orders]
    if any(outcome.seat.character.campaign_id != campaign_id for outcome in outcomes):
        raise Http404
    return outcomes
