"""Pages for downloading all of one's data and for deleting one's account."""

from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.access import current_user
from common.forms import Typed, value_from
from common.pages import saved
from emberwatch_site.account.closing import WORD, close_if_confirmed
from emberwatch_site.account.exports import all_data
from rules.values import Value


class Confirmation(Value):
    password: Typed = ""


@sensitive_post_parameters()
def data(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/data.html", {"word": WORD})
    close_if_confirmed(request, value_from(Confirmation, request.POST).password)
    logout(request)
    return saved(request, reverse("home"), "Your account is deleted.")


@require_safe
def download(request: HttpRequest) -> FileResponse:
    return all_data(current_user(request))
