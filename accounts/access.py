"""Who is making a request: the signed-in user, and their IP address."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User


def current_user(request: HttpRequest) -> User:
    """Return the signed-in user, or raise PermissionDenied."""
    if not request.user.is_authenticated:
        raise PermissionDenied("Sign in to do that.")
    return request.user


def address_of(request: HttpRequest) -> str:
    """Return the visitor's IP address. Behind a proxy that uvicorn trusts, it is not the proxy's."""
    return str(request.META.get("REMOTE_ADDR", ""))
