"""The account page, and its API tokens."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from accounts.credentials import revoke_token
from accounts.forms import ProfileForm, TokenForm
from accounts.models import User
from accounts.tokens import issue_token
from common.pages import saved


def account(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=current_user(request).pk)  # The form changes its instance, valid or not.
    form = ProfileForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        user.save(update_fields=list(form.fields))
        request.user = user
        return saved(request, request.path, "Saved.")
    context = {"form": form, "guest_days": settings.GUEST_DAYS}
    return render(request, "accounts/account.html", context, status=422 if form.errors else 200)


def tokens(request: HttpRequest) -> HttpResponse:
    """List the user's API tokens, and create one on POST.

    A new secret is shown in the reply to its POST, since it is kept nowhere that a redirect could read.
    """
    user, secret = current_user(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        secret, form = issue_token(user, form.cleaned_data["name"]), TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.all()}
    return render(request, "accounts/tokens.html", context, status=422 if form.errors else 200)


@require_POST
def revoke(request: HttpRequest, token_id: str) -> HttpResponse:
    name = revoke_token(current_user(request), token_id)
    return saved(request, reverse("accounts:tokens"), f"“{name}” no longer works.")
