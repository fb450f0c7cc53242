"""An internal redirect: calls a page's view for a GET, while a POST is being answered.

It lets htmx have the page in the form's own reply, and tells an edit what its form would show now.
"""

from copy import copy
from urllib.parse import unquote, urlsplit

from django.contrib.messages.storage import default_storage
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import resolve
from pydantic import ValidationError

from common.drawn_forms import SentForm, look_for
from common.pages import TARGETS, Layout
from rules.values import Refused


def draw_page(
    request: HttpRequest, address: str, layout: Layout, *, to_find: SentForm | None = None
) -> HttpResponse | None:
    """Render the page at `address` for this visitor. Return None if they would get anything else, such as an error.

    A page that is drawn only to find a form in it leaves the toasts for the next one.
    """
    visit = _visit(request, address, layout)
    if to_find:
        look_for(visit, to_find)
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
