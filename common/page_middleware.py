"""Middleware for every page: it sets cache headers, merges edits, answers refusals and follows htmx's redirects."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin, urlsplit

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect
from pydantic import ValidationError

from common.drawn_forms import looked_for
from common.edits import Edit, posted_edit
from common.error_pages import refused_form, refused_page
from common.events import changed_only_what_its_page_ignores
from common.failures import failure_of
from common.forms import with_pressed_button
from common.pages import htmx_of, layout_of, previous_page
from common.problems import FieldRefusal
from common.redrawing import draw_page
from common.refused_forms import SentBack, forget_refused_form, recall_refused_form
from rules.values import Refusal, Refused


class PageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if isinstance(response, SentBack):
            response.keep_form(request)  # Not sooner, or this write would earn the form a receipt.
        elif (form := looked_for(request)) and form.refused_with:
            response = refused_page(request, response, form, form.refused_with)
        if response.status_code == 302 and _leaves_the_page(request, response["Location"]):
            leave = HttpResponseClientRedirect(response["Location"])
            leave.cookies = response.cookies
            return leave
        if request.method == "POST" and layout_of(request) != "page" and response.status_code < 400:
            response = _with_its_pages(request, response)
        if response.get("Content-Type", "").startswith("text/html"):
            patch_vary_headers(response, ["HX-Target"])
            # Back must show a whole and current page, and nobody's sheet once they have signed out.
            response.setdefault("Cache-Control", "no-store")
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if request.path_info.startswith("/api/"):
            return
        if request.method == "GET" and not htmx_of(request):
            recall_refused_form(request)
        elif request.method == "POST":
            forget_refused_form(request)
            request.POST = with_pressed_button(request.POST)  # type: ignore[assignment]
            if edit := posted_edit(request):
                vars(request)["edit"], request.POST = edit, edit.fields  # type: ignore[assignment]

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not (isinstance(exception, Refused | ValidationError) and (failure := failure_of(exception))):
            return None
        if (edit := vars(request).get("edit")) and edit.autosaves:
            _save_other_fields(request, edit, failure.refusals)
        response = refused_form(request, failure.refusals, failure.status)
        for name, value in failure.headers.items():
            response[name] = value
        return response


def _leaves_the_page(request: HttpRequest, location: str) -> bool:
    """Whether a redirect goes to another page, which has its own styles and stream and so is loaded whole."""
    layout = layout_of(request)
    if layout == "page":
        return False
    path = urlsplit(urljoin(request.path, location)).path
    if layout == "drawer":
        return request.method == "POST" and path != request.path
    return path != urlsplit(htmx_of(request).current_url or request.path).path


def _with_its_pages(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Adds to a form's reply what the browser would ask for next: where it redirects, and the page behind a drawer."""
    layout = layout_of(request)
    if response.status_code in (302, 303):
        address = urljoin(request.path, response["Location"])
        if (page := draw_page(request, address, layout)) is None:
            return response
        page["Content-Location"], page.cookies = address, response.cookies
        response = page
    behind = layout == "drawer" and "HX-Redirect" not in response and previous_page(request)
    if behind and not changed_only_what_its_page_ignores(request) and (page := draw_page(request, behind, "main")):
        response.status_code = 200
        response.write(page.content)
    return response


def _save_other_fields(request: HttpRequest, edit: Edit, refusals: tuple[Refusal, ...]) -> None:
    """Runs the view again without the fields at fault, so that one bad field does not stop the others from saving."""
    at_fault = {each.name_among(edit.current.values) for each in refusals if isinstance(each, FieldRefusal)} - {""}
    if at_fault and (match := request.resolver_match):
        request.POST = edit.without(at_fault)  # type: ignore[assignment]
        with suppress(Refused, ValidationError):
            match.func(request, *match.args, **match.kwargs)
        request.POST = edit.fields  # type: ignore[assignment]
