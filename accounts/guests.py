"""Guests: people who started without an account."""

import secrets

from django.contrib.auth import login
from django.http import HttpRequest

from accounts.models import User


def ensure_user(request: HttpRequest) -> User:
    """The signed-in user, or else a new guest, signed in. Call it on a POST only, or crawlers will make guests."""
    if request.user.is_authenticated:
        return request.user
    guest = User.objects.create_user(f"guest-{secrets.token_hex(8)}", is_guest=True)
    login(request, guest, backend="django.contrib.auth.backends.ModelBackend")
    return guest
