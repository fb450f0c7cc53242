"""Taking all of one's data, and deleting one's account."""

from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.access import address_of, current_user
from accounts.exports import all_data
from emberwatch_site.closing import close_account
from emberwatch_site.pages import saved
from rules.values import Refusal, Refused

WORD = "delete"


def close_if_confirmed(request: HttpRequest, confirmation: str) -> None:
    """By the password or, for an account that has none, by a word."""
    user = current_user(request)
    limits.SIGN_INS.spend(address_of(request))
    if not user.has_usable_password():
        if confirmation.strip().casefold() != WORD:
            raise Refused(Refusal("unconfirmed", f"Type “{WORD}” to confirm. Nothing was deleted."))
    elif not user.check_password(confirmation):
        raise Refused(Refusal("unconfirmed", "That is not your password. Nothing was deleted."))
    close_account(user)


@sensitive_post_parameters()
def data(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/data.html", {"word": WORD})
    close_if_confirmed(request, request.POST.get("password", ""))
    logout(request)
    return saved(request, reverse("home"), "Your account is deleted.")


@require_safe
def download(request: HttpRequest) -> FileResponse:
    return all_data(current_user(request))
