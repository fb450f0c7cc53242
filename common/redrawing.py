"""An internal redirect: drawing one of our pages as part of the reply to a form, which saves a round trip."""

from copy import copy
from urllib.parse import unquote, urlsplit

from django.contrib.messages.storage import default_storage
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import resolve
from pydantic import ValidationError

from common.pages import TARGETS, Layout
from rules.values import Refused


def draw_page(request: HttpRequest, address: str, layout: Layout, *, toasts: bool = True) -> HttpResponse | None:
    """The page at `address` as this visitor would get it, or None if they would get anything but that page."""
    visit = _visit(request, address, layout)
    if not toasts:
        vars(visit)["_messages"] = default_storage(visit)
    try:
        visit.resolver_match = match = resolve(visit.path_info)
        if not request.user.is_authenticated and getattr(match.func, "login_required", True):
            return None
        page: HttpResponse = match.func(visit, *match.args, **match.kwargs)
    except (Http404, PermissionDenied, Refused, ValidationError):
        return None
    if hasattr(page, "render"):
        page.render()
    # Drawing a form may have started a CSRF cookie, which is set on the real request's reply.
    request.META |= {name: value for name, value in visit.META.items() if name.startswith("CSRF_")}
    return page if page.status_code == 200 and page["Content-Type"].startswith("text/html") else None


def _visit(request: HttpRequest, address: str, layout: Layout) -> HttpRequest:
    parts = urlsplit(address)
    visit = copy(request)
    visit.method, visit.GET, visit.POST = "GET", QueryDict(parts.query), QueryDict()
    visit.path = visit.path_info = unquote(parts.path)
    visit.META = request.META | {"QUERY_STRING": parts.query, "HTTP_HX_TARGET": TARGETS[layout]}
    vars(visit).pop("headers", None)  # Django works these out from META, once.
    return visit
