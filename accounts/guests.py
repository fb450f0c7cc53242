"""Guest users, who can build and play before they make an account."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import timezone

from accounts.access import address_of
from accounts.models import User
from accounts.sessions import BACKEND
from common import limits
from rules.values import Refusal, Refused


def guest_of(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated and request.user.is_guest else None


def ensure_user(request: HttpRequest) -> User:
    """Return the signed-in user, or create a guest and sign them in.

    Call it on a POST only, or crawlers will make guests.
    """
    if request.user.is_authenticated:
        return request.user
    if settings.SIGN_UP != "open":
        raise Refused(Refusal("no_guests", "This server takes no guests. Sign in first."))
    limits.GUESTS.spend(address_of(request))
    guest = User.objects.create_user(f"guest-{secrets.token_hex(8)}", is_guest=True)
    login(request, guest, backend=BACKEND)
    return guest


def note_visit(request: HttpRequest) -> None:
    """Record that a guest visited today, and renew their session cookie, which is their only way in."""
    today = timezone.localdate()
    if (guest := guest_of(request)) and guest.last_seen < today:
        User.objects.filter(pk=guest.pk).update(last_seen=today)
        request.session.modified = True
