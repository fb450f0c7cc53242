"""Refusals and errors, as a sentence for htmx to show in a toast or else as a page that keeps what was typed."""

from copy import copy
from urllib.parse import unquote, urlsplit

from django.contrib import messages
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import resolve
from pydantic import ValidationError

from common.pages import previous_page
from common.refill import refill
from rules.values import Refused

SHORTEST_TEXT_WORTH_KEEPING = 25


def refused(request: HttpRequest, *sentences: str) -> HttpResponse:
    """A 422. Without htmx it is the page that the form was on, filled in again, with the sentences as a toast."""
    if request.method == "POST" and "HX-Request" not in request.headers:
        messages.error(request, " ".join(sentences))
        if page := _page_again(request):
            return page
        list(messages.get_messages(request))  # The problem page says it instead.
    return _problem(request, 422, "That cannot be done", *sentences)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return bare_problem(request, 400, "Not understood", "That request was malformed or too large. Nothing changed.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _problem(request, 403, "Not yours to do", str(exception) or "You are not allowed to do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _problem(request, 404, "Lost in the dark", "There is nothing here, or it is not yours to see.")


def server_error(request: HttpRequest) -> HttpResponse:
    return bare_problem(request, 500, "Something broke", "The server met an error. Try again in a moment.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    sentence = "That was not saved, because your sign-in changed or cookies are blocked. Try once more."
    response = _problem(request, 403, "Not saved", sentence)
    response["HX-Trigger"] = "emberwatch:stale-token"
    return response


def _problem(request: HttpRequest, status: int, heading: str, *sentences: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return _plain(status, *sentences)
    context = {"heading": heading, "sentences": sentences, "back": previous_page(request), "typed": _typed(request)}
    return render(request, "ui/problem.html", context, status=status)


def bare_problem(request: HttpRequest, status: int, heading: str, sentence: str) -> HttpResponse:
    """Reads neither the body nor the database, since either may be what failed."""
    if "HX-Request" in request.headers:
        return _plain(status, sentence)
    context = {"heading": heading, "sentences": [sentence], "request": None}
    return HttpResponse(render_to_string("ui/problem.html", context), status=status)


def _plain(status: int, *sentences: str) -> HttpResponse:
    return HttpResponse(" ".join(sentences), status=status, content_type="text/plain; charset=utf-8")


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    try:
        fields = request.POST.dict()
    except (SuspiciousOperation, MultiPartParserError):
        return []
    return [
        (name.replace("_", " "), text)
        for name, text in fields.items()
        if len(text) >= SHORTEST_TEXT_WORTH_KEEPING and " " in text and "password" not in name
    ]


def _page_again(request: HttpRequest) -> HttpResponse | None:
    address = previous_page(request) or request.get_full_path()
    parts = urlsplit(address)
    again = copy(request)
    again.method = "GET"
    again.path = again.path_info = unquote(parts.path)
    again.META = request.META | {"QUERY_STRING": parts.query}
    again.GET, again.POST = QueryDict(parts.query), QueryDict()
    try:
        again.resolver_match = match = resolve(again.path_info)
        if not request.user.is_authenticated and getattr(match.func, "login_required", True):
            return None
        page = match.func(again, *match.args, **match.kwargs)
    except (Http404, PermissionDenied, Refused, ValidationError):
        return None
    if hasattr(page, "render"):
        page.render()
    if page.status_code != 200 or not page["Content-Type"].startswith("text/html"):
        return None
    return HttpResponse(refill(page.content.decode(), address, request.path, request.POST), status=422)
