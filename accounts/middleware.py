from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from accounts.guests import note_visit
from common.pages import htmx_of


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
        if redirect and htmx_of(request):
            # htmx would follow a redirect, and put the sign-in page inside a panel.
            message = "You are signed out, so that was not saved. Sign in again, then try once more."
            return HttpResponse(message, status=401, content_type="text/plain; charset=utf-8")
        return redirect
