"""Refusals and errors, as a sentence for htmx to show in a toast or else as a page that keeps what was typed."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from django.contrib import messages
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string
from django_htmx.http import trigger_client_event

from common.drawn_forms import SHOWN, SentForm, looking_for
from common.pages import ToastButton, htmx_of, previous_page
from common.problems import FieldRefusal, on_a_page
from common.redrawing import draw_page
from rules.values import Refusal, Waivable

SHORTEST_TEXT_WORTH_KEEPING = 25
MOST_MARKED_FIELDS = 5
ANYWAY = "Do it anyway"


def refused(request: HttpRequest, *sentences: str) -> HttpResponse:
    """`refused_form`, for sentences that are about no one field."""
    return refused_form(request, [Refusal("refused", sentence) for sentence in sentences])


def refused_form(request: HttpRequest, refusals: Sequence[Refusal]) -> HttpResponse:
    """A 422: for htmx the sentences and the fields at fault, and otherwise the form's page, with what was typed."""
    sentences = [on_a_page(refusal) for refusal in refusals]
    faults = [each for each in refusals if isinstance(each, FieldRefusal)][:MOST_MARKED_FIELDS]
    problems = {each.name_among(request.POST) or each.field: each for each in reversed(faults)}
    waivable = all(isinstance(each, Waivable) for each in refusals)
    if request.method == "POST" and not htmx_of(request):
        messages.error(request, " ".join(sentences), json.dumps(asdict(_anyway_button(request))) if waivable else "")
        with looking_for(SentForm(request.path, request.POST, {name: each.alone for name, each in problems.items()})):
            page = draw_page(request, previous_page(request) or request.get_full_path(), "page")
        if page:
            page.status_code = 422
            return page
        list(messages.get_messages(request))  # The problem page says it instead.
    response = _problem(request, 422, "That cannot be done", *sentences)
    if waivable:
        response["Emberwatch-Anyway"] = ANYWAY
    if problems:
        response["Emberwatch-Fields"] = json.dumps([[name, each.label, each.alone] for name, each in problems.items()])
    return response


def _anyway_button(request: HttpRequest) -> ToastButton:
    """A button that sends the refused form again, with `anyway`."""
    fields = request.POST.copy()
    for name in ("csrfmiddlewaretoken", "form_key", "do", SHOWN):
        fields.pop(name, None)
    fields["anyway"] = "yes"
    return ToastButton(ANYWAY, request.get_full_path(), {"do": fields.urlencode()})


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
    return trigger_client_event(_problem(request, 403, "Not saved", sentence), "emberwatch:stale-token")


def _problem(request: HttpRequest, status: int, heading: str, *sentences: str) -> HttpResponse:
    if htmx_of(request):
        return _plain(status, *sentences)
    context = {"heading": heading, "sentences": sentences, "back": previous_page(request), "typed": _typed(request)}
    return render(request, "ui/problem.html", context, status=status)


def bare_problem(request: HttpRequest, status: int, heading: str, sentence: str) -> HttpResponse:
    """Reads neither the body nor the database, since either may be what failed."""
    if htmx_of(request):
        return _plain(status, sentence)
    context = {"heading": heading, "sentences": [sentence], "request": None}
    # The header tells the service worker that this is the server's own answer, and not a proxy's.
    return HttpResponse(
        render_to_string("ui/problem.html", context), status=status, headers={"Emberwatch-Problem": "1"}
    )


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
        if len(text) >= SHORTEST_TEXT_WORTH_KEEPING and " " in text and "password" not in name and name != SHOWN
    ]
