"""Answering, withdrawing and looking back at requests to the GM."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import current_user
from campaigns.access import member_of
from characters import approvals
from common.forms import value_from
from common.pages import previous_page, saved

PER_PAGE = 30


def _back(request: HttpRequest, character_id: str, message: str = "") -> HttpResponse:
    return saved(request, previous_page(request) or reverse("sheets:sheet", args=[character_id]), message)


def _note(request: HttpRequest) -> str:
    return value_from(approvals.Answer, request.POST).note


@require_safe
def history(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(current_user(request), campaign_id)
    page = Paginator(approvals.queue_of(member).reverse(), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "party/requests.html", {"member": member, "page": page})


@require_POST
def approve(request: HttpRequest, character_id: str, approval_id: str) -> HttpResponse:
    approval = approvals.approve(current_user(request), character_id, approval_id, _note(request))
    return _back(request, character_id, f"Approved {approval.label}.")


@require_POST
def decline(request: HttpRequest, character_id: str, approval_id: str) -> HttpResponse:
    approval = approvals.decline(current_user(request), character_id, approval_id, _note(request))
    return _back(request, character_id, f"Declined {approval.label}.")


@require_POST
def withdraw(request: HttpRequest, character_id: str, approval_id: str) -> HttpResponse:
    approval = approvals.withdraw(current_user(request), character_id, approval_id)
    return _back(request, character_id, f"Withdrew the request for {approval.label}.")


@require_POST
def ask_about_size(request: HttpRequest, character_id: str) -> HttpResponse:
    approvals.ask_again_about_size(current_user(request), character_id)
    return _back(request, character_id, "Asked the GM to approve the size.")


@require_POST
def dismiss(request: HttpRequest, character_id: str, prompt_id: str) -> HttpResponse:
    approvals.dismiss_answer(current_user(request), character_id, prompt_id)
    return _back(request, character_id)
