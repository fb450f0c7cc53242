from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User


def current_user(request: HttpRequest) -> User:
    """`request.user`, for a page or API route that needs a sign-in and so cannot have an anonymous one."""
    if not request.user.is_authenticated:
        raise PermissionDenied("Sign in to do that.")
    return request.user


def address_of(request: HttpRequest) -> str:
    """Behind a proxy that uvicorn trusts, this is the visitor's address and not the proxy's."""
    return str(request.META.get("REMOTE_ADDR", ""))
