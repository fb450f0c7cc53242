from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase

from accounts.guests import note_visit
from common.drawn_forms import NAME
from common.error_pages import signed_out
from common.pages import htmx_of
from common.refused_forms import is_browsers_post


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Require a signed-in user or guest on every page whose view is not marked `login_not_required`."""

    def process_view(
        self,
        request: HttpRequest,
        view_func: Callable[..., HttpResponseBase],
        view_args: tuple[Any, ...],
        view_kwargs: dict[str, Any],
    ) -> HttpResponseBase | None:
        if request.path_info.startswith("/api/"):  # The API checks tokens instead.
            return None
        note_visit(request)
        redirect = super().process_view(request, view_func, view_args, view_kwargs)
        # On a redirect, htmx would put the sign-in page inside a panel, and a browser would lose what was typed.
        if redirect and (htmx_of(request) or (is_browsers_post(request) and NAME in request.POST)):
            return signed_out(request)
        return redirect
