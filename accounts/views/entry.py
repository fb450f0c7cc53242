"""Signing up, in and out."""

from typing import Any

from django.conf import settings
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.module_loading import import_string
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.access import address_of
from accounts.credentials import sign_in
from accounts.forms import SignInForm, SignUpForm
from accounts.guests import guest_of
from accounts.models import User
from common import limits
from common.events import ACCESS, publish
from common.forms import Typed, value_from
from common.pages import saved
from rules.values import Value

HOME = "/characters/"


class Arrival(Value):
    """Who is signing in or up, and the address that they were on their way to."""

    username: Typed = ""
    next: Typed = ""


def _destination(request: HttpRequest) -> str:
    asked = value_from(Arrival, request.POST).next or request.GET.get("next", "")
    return asked if asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None) else ""


def _may_sign_up(request: HttpRequest) -> bool:
    """Whether this visitor may sign up. In "invite" mode, they must be on their way to a campaign's invitation link."""
    if settings.SIGN_UP == "invite":
        return bool(import_string(settings.INVITATION_CHECK)(_destination(request)))
    return bool(settings.SIGN_UP == "open")


def _page(request: HttpRequest, name: str, status: int, **context: Any) -> HttpResponse:
    context = {"form": None, "locked_minutes": None, **context}
    context |= {"next": _destination(request), "sign_up": settings.SIGN_UP}
    return render(request, f"accounts/{name}.html", context, status=status)


@login_not_required
@sensitive_post_parameters()
def signup(request: HttpRequest) -> HttpResponse:
    guest, is_post = guest_of(request), request.method == "POST"
    if not _may_sign_up(request):
        return _page(request, "signup", 403 if is_post else 200)
    # A guest becomes the account, so all that they have stays theirs. The form changes its instance, valid or not.
    form = SignUpForm(request.POST if is_post else None, instance=guest and User.objects.get(pk=guest.pk))
    if form.is_valid():
        limits.SIGN_UPS.spend(address_of(request))
        try:
            with transaction.atomic():
                user = form.save()
        except IntegrityError:
            form.add_error("username", "Someone has just taken that username.")
        else:
            sign_in(request, user)
            return saved(request, _destination(request) or HOME, f"Welcome, {user.display_name}.")
    return _page(request, "signup", 422 if is_post else 200, form=form)


@login_not_required
@sensitive_post_parameters()
def login(request: HttpRequest) -> HttpResponse:
    is_post = request.method == "POST"
    form = SignInForm(request, request.POST if is_post else None)
    if is_post:
        limits.SIGN_INS.spend(address_of(request))
    if not form.is_valid():
        return _page(request, "login", 422 if is_post else 200, form=form)
    news = sign_in(request, form.get_user())
    return saved(request, _destination(request) or HOME, news)


def locked_out(request: HttpRequest, *failure: Any) -> HttpResponse:
    """Show the sign-in page with a lockout notice. django-axes calls this after too many failures."""
    form = SignInForm(request, initial={"username": value_from(Arrival, request.POST).username})
    return _page(request, "login", 429, form=form, locked_minutes=settings.AXES_COOLOFF_TIME.seconds // 60)


@login_not_required
@require_POST
def signout(request: HttpRequest) -> HttpResponse:
    user = request.user
    logout(request)
    if user.is_authenticated:
        publish(user.topic, kind=ACCESS)
    return redirect("home")
