"""Helpers for a view's reply to a POST: toasts and redirects. Pages are rendered with Django's own `render`."""

import json
from dataclasses import asdict, dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

Layout = Literal["page", "main", "drawer"]
# The HX-Target header that asks for each layout.
TARGETS: dict[Layout, str] = {"page": "", "main": "main", "drawer": "drawer-body"}
_LAYOUT_BY_TARGET = {target: layout for layout, target in TARGETS.items()}


@dataclass(frozen=True)
class ToastButton:
    """A button in a toast, which POSTs `fields` to `url`."""

    label: str
    url: str
    fields: dict[str, str | int] = field(default_factory=dict)


def layout_of(request: HttpRequest) -> Layout:
    return _LAYOUT_BY_TARGET.get(htmx_of(request).target or "", "page")


def toast(
    request: HttpRequest, message: str, button: ToastButton | None = None, *, level: int = messages.SUCCESS
) -> None:
    """Shows `message` with the next page, #main or drawer that is rendered."""
    messages.add_message(request, level, message, extra_tags=json.dumps(asdict(button)) if button else "")


def saved(
    request: HttpRequest,
    url: str,
    message: str = "",
    button: ToastButton | None = None,
    *,
    drawer: Literal["close", "show", "leave"] = "close",
) -> HttpResponse:
    """Build the reply to a successful POST: a redirect to `url`, with `message` as a toast.

    If the form was in the drawer, `drawer` says what happens instead: "close" closes it and refreshes the page behind,
    "show" shows `url` in it, and "leave" loads `url` as a whole page.
    """
    if message:
        toast(request, message, button)
    if layout_of(request) != "drawer":
        return HttpResponseRedirect(url)
    if drawer == "leave":
        return HttpResponseClientRedirect(url)
    if drawer == "show":
        return HttpResponse(status=303, headers={"Location": url})
    return trigger_client_event(HttpResponse(status=204), "emberwatch:close-drawer")


def turned_back(request: HttpRequest, url: str, reason: str) -> HttpResponse:
    """Redirect to `url` with `reason` as a warning, from a page that no longer has anything to offer."""
    if "type" not in request.POST:  # Otherwise it is this request's own action that has just used the page up.
        messages.warning(request, reason)
    return saved(request, url)


def previous_page(request: HttpRequest) -> str:
    """The path and query of our own page that sent this request, or "" if that is not known."""
    try:
        address = urlsplit(htmx_of(request).current_url or request.headers.get("Referer", ""))
    except ValueError:
        return ""
    path = address._replace(scheme="", netloc="", fragment="").geturl()
    return path if address.netloc == request.get_host() and url_has_allowed_host_and_scheme(path, None) else ""


def htmx_of(request: HttpRequest) -> HtmxDetails:
    """Return the request's htmx headers, as an object that is false if htmx did not send the request."""
    return HtmxDetails(request)
