"""Signing in, changing a password and revoking a token. Each makes open event streams check their access again."""

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.forms import NewPasswordForm
from accounts.guests import guest_of
from accounts.merging import absorb
from accounts.models import User
from accounts.sessions import BACKEND
from common.events import ACCESS, publish


def sign_in(request: HttpRequest, user: User) -> str:
    """Sign a user in, merging any guest in this browser into their account.

    Every sign-in goes through here. It returns a sentence about the merge, or "".
    """
    guest = guest_of(request)
    news = ""
    if guest and guest.pk != user.pk:  # A guest who signs up is the account already.
        absorb(guest, user)
        publish(guest.topic, kind=ACCESS)
        news = "What you made as a guest is in your account."
    login(request, user, backend=BACKEND)
    return news


@transaction.atomic
def set_password(form: NewPasswordForm, *, revoke_tokens: bool = False) -> User:
    """Save a new password, which signs the user's other browsers out and ends their event streams."""
    user: User = form.save()
    if revoke_tokens:
        user.api_tokens.all().delete()
    publish(user.topic, kind=ACCESS)
    return user


def revoke_token(user: User, token_id: str) -> str:
    token = get_object_or_404(user.api_tokens, pk=token_id)
    token.delete()
    publish(user.topic, kind=ACCESS)
    return token.name
