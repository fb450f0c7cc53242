"""Requests that need the GM's approval: asking, answering and withdrawing."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.models import Member
from characters import prompts
from characters.access import Seat, seat_at
from characters.models import Approval, Character
from characters.notices import ANSWER
from characters.writing import CharacterWriter, locked_seat, undo_takes_gm
from common import limits
from common.events import publish
from ledger.undo import plan_ahead, plan_undo
from rules.emberwatch.actions.awards import CreditPastXp
from rules.emberwatch.actions.identity import ApproveSize
from rules.emberwatch.actions.purchases import Purchase
from rules.emberwatch.game import EMBERWATCH
from rules.engine import ActionOrUndo, Undo
from rules.values import Line, Refusal, Refused, Value
from rules.words import counted

Status = Approval.Status


class Answer(Value):
    note: Line = ""


def queue_of(member: Member) -> QuerySet[Approval]:
    """Return the campaign's requests, oldest first, answered or not. A player gets only their own."""
    approvals = member.campaign.approvals.select_related("character__ledger")
    return approvals if member.is_gm else approvals.filter(character__owner=member.user)


def ask_about_size(seat: Seat) -> None:
    action = ApproveSize().model_dump()
    if seat.campaign and seat.state.size_needs_approval and all(one.action != action for one in seat.waiting):
        label = f"the {seat.sheet.size.name} size"
        seat.waiting.append(seat.character.approvals.create(campaign=seat.campaign, action=action, label=label))


def ask_about_past_xp(seat: Seat, amount: int) -> None:
    if seat.campaign:
        action, label = CreditPastXp(amount=amount).model_dump(), f"{amount:,} XP already earned"
        seat.waiting.append(seat.character.approvals.create(campaign=seat.campaign, action=action, label=label))


@transaction.atomic
def ask_again_about_size(user: User, character_id: str) -> None:
    seat_at(user, character_id).require_owner()
    seat = locked_seat(user, character_id)
    if not (seat.campaign and seat.state.size_needs_approval):
        raise Refused(Refusal("unchanged", f"{seat.character.name}’s size needs no approval."))
    ask_about_size(seat)
    publish(*seat.character.topics)


def ask_to_undo(user: User, character_id: str, entry: int) -> Approval:
    """Ask the GM to undo a line that only they can, with the lines that now rest on it."""
    # The replay can be long, so it comes before the lock. The request names the last line that it saw.
    ledger = seat_at(user, character_id).require_owner().ledger
    plan = plan_undo(EMBERWATCH, ledger, entry)
    more = f" and {counted(len(plan.dependents), 'line')} resting on it" if plan.dependents else ""
    label = f"an undo of “{plan.entry.label}”{more}"
    action = Undo(entry=entry, cascade=bool(plan.objections), seen=ledger.length).model_dump()
    with transaction.atomic():
        seat = locked_seat(user, character_id).require_owner()
        if not (seat.campaign and any(undo_takes_gm(seat, line) for line in plan.entries)):
            raise Refused(Refusal("unchanged", "You can undo that line yourself."))
        if any(one.action["type"] == "undo" and one.action["entry"] == entry for one in seat.waiting):
            raise Refused(Refusal("already_waiting", "You have already asked the GM to undo that line."))
        limits.APPROVALS.check(len(seat.waiting))
        publish(*seat.character.topics)
        return seat.character.approvals.create(campaign=seat.campaign, action=action, label=label)


def approve(user: User, character_id: str, approval_id: str, note: str = "") -> Approval:
    """Approve a request and take its action.

    If the action can no longer be taken as it was asked for, the request goes on waiting.
    """
    unlocked = seat_at(user, character_id)
    asked = [_action_of(one) for one in unlocked.waiting if one.pk == approval_id] if unlocked.is_gm else []
    ahead = plan_ahead(EMBERWATCH, lambda: unlocked.ledger, asked) if asked else None
    with transaction.atomic():
        seat = _as_gm(user, character_id)
        approval = _close(seat, approval_id, Status.APPROVED, note)
        writer = CharacterWriter(locked_seat(user, character_id))
        writer.author = replace(writer.author, asked_by="" if seat.is_owner else seat.character.owner.display_name)
        writer.ahead = ahead
        receipt = writer.write([_action_of(approval)])
        if isinstance(change := receipt.change, Purchase) and change.what != approval.label:
            problem = f"{seat.character.name} asked for {approval.label}, but this would now buy {change.what}."
            raise Refused(Refusal("outdated", f"{problem} Decline it."))
        approval.entry = receipt.entry
        approval.save(update_fields=["entry"])
        return _tell_player(seat, approval)


def _action_of(approval: Approval) -> ActionOrUndo:
    is_undo = approval.action["type"] == "undo"
    return Undo.model_validate(approval.action) if is_undo else EMBERWATCH.read_stored_action(approval.action)


@transaction.atomic
def decline(user: User, character_id: str, approval_id: str, note: str = "") -> Approval:
    seat = _as_gm(user, character_id)
    return _tell_player(seat, _close(seat, approval_id, Status.DECLINED, note))


@transaction.atomic
def withdraw(user: User, character_id: str, approval_id: str) -> Approval:
    seat_at(user, character_id).require_owner()
    return _close(locked_seat(user, character_id), approval_id, Status.WITHDRAWN)


@transaction.atomic
def dismiss_answer(user: User, character_id: str, prompt_id: str) -> None:
    prompts.take(seat_at(user, character_id).require_owner(), prompt_id, ANSWER)


def withdraw_all(character: Character) -> None:
    """Withdraw a character's open requests and delete its prompts, as it leaves a campaign."""
    character.approvals.filter(status=Status.WAITING).update(status=Status.WITHDRAWN)
    character.prompts.all().delete()


def _as_gm(user: User, character_id: str) -> Seat:
    seat_at(user, character_id)
    seat = locked_seat(user, character_id)
    if not seat.is_gm:
        raise PermissionDenied("Only the GM can answer a request.")
    return seat


def _close(seat: Seat, approval_id: str, status: Approval.Status, note: str = "") -> Approval:
    approval = get_object_or_404(seat.character.approvals, pk=approval_id)
    if approval.status != Status.WAITING:
        raise Refused(Refusal("answered", f"The request for {approval.label} has already been {approval.status}."))
    approval.status, approval.note = status, note
    approval.save(update_fields=["status", "note"])
    publish(*seat.character.topics)
    return approval


def _tell_player(seat: Seat, approval: Approval) -> Approval:
    # Answers that a player never dismisses must not fill their sheet, or stop the GM from giving more.
    answers = seat.character.prompts.filter(kind=ANSWER)
    answers.filter(pk__in=list(answers.order_by("-created").values_list("pk", flat=True)[4:])).delete()
    answer = {"label": approval.label, "status": approval.status, "note": approval.note, "xp": approval.xp}
    prompts.send(seat.character, ANSWER, answer)
    return approval
