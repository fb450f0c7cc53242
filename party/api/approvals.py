"""API routes for requests that wait for the GM's approval."""

from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Router, Schema, Status

from accounts.access import current_user
from campaigns.access import member_of
from characters import approvals, notices
from characters.access import seat_at
from characters.models import Approval

router = Router(tags=["approvals"])
ONE = "/characters/{slug:character_id}/approvals/{slug:approval_id}"
NO_NOTE = approvals.Answer()


class ApprovalRequest(Schema):
    id: str
    character_id: str
    label: str
    xp: int
    status: Approval.Status
    note: str
    entry: int | None
    created: datetime


class GivenAnswer(Schema):
    id: str
    label: str
    xp: int
    status: Approval.Status
    note: str


@router.get("/campaigns/{slug:campaign_id}/approvals", response=list[ApprovalRequest])
def list_approvals(
    request: HttpRequest, campaign_id: str, status: Approval.Status = Approval.Status.WAITING
) -> QuerySet[Approval]:
    """List the campaign's requests to the GM, oldest first. A player gets only their own."""
    return approvals.queue_of(member_of(current_user(request), campaign_id)).filter(status=status).select_related(None)


@router.post(f"{ONE}/approve", response=ApprovalRequest)
def approve_request(
    request: HttpRequest, character_id: str, approval_id: str, answer: approvals.Answer = NO_NOTE
) -> ApprovalRequest:
    """Approve a request. Its action is decided anew, and after a 422 the request is still waiting."""
    return ApprovalRequest.from_orm(approvals.approve(current_user(request), character_id, approval_id, answer.note))


@router.post(f"{ONE}/decline", response=ApprovalRequest)
def decline_request(
    request: HttpRequest, character_id: str, approval_id: str, answer: approvals.Answer = NO_NOTE
) -> ApprovalRequest:
    return ApprovalRequest.from_orm(approvals.decline(current_user(request), character_id, approval_id, answer.note))


@router.post(f"{ONE}/withdraw", response=ApprovalRequest)
def withdraw_request(request: HttpRequest, character_id: str, approval_id: str) -> ApprovalRequest:
    return ApprovalRequest.from_orm(approvals.withdraw(current_user(request), character_id, approval_id))


@router.post("/characters/{slug:character_id}/size-request", response={204: None})
def ask_about_size(request: HttpRequest, character_id: str) -> Status[None]:
    """Ask the GM again to approve the character's size, after the first request was declined or withdrawn."""
    approvals.ask_again_about_size(current_user(request), character_id)
    return Status(204, None)


@router.post("/characters/{slug:character_id}/ledger/{int:entry}/undo-request", response={201: ApprovalRequest})
def ask_to_undo(request: HttpRequest, character_id: str, entry: int) -> Status[ApprovalRequest]:
    """Ask the GM to undo a line that only they can."""
    return Status(201, ApprovalRequest.from_orm(approvals.ask_to_undo(current_user(request), character_id, entry)))


@router.get("/characters/{slug:character_id}/answers", response=list[GivenAnswer])
def list_answers(request: HttpRequest, character_id: str) -> list[GivenAnswer]:
    """List the GM's answers that are still shown on the sheet."""
    seat = seat_at(current_user(request), character_id).require_owner()
    return [GivenAnswer(id=one.pk, **one.data) for one in seat.character.prompts.filter(kind=notices.ANSWER)]


@router.delete("/characters/{slug:character_id}/answers/{slug:prompt_id}", response={204: None})
def dismiss_answer(request: HttpRequest, character_id: str, prompt_id: str) -> Status[None]:
    """Takes the GM's answer off the sheet."""
    approvals.dismiss_answer(current_user(request), character_id, prompt_id)
    return Status(204, None)
