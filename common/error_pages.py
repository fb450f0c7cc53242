"""Responses for refusals and errors: a sentence for htmx to show in a toast, or a page that keeps what was typed."""

import json
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django_htmx.http import trigger_client_event

from common.drawn_forms import NAME, SentForm
from common.pages import ToastButton, htmx_of, previous_page
from common.problems import FieldRefusal, on_a_page
from common.refused_forms import SentBack, can_be_sent_back, typed_fields
from rules.values import Refusal, Waivable

SHORTEST_TEXT_WORTH_KEEPING = 25
MOST_MARKED_FIELDS = 5
ANYWAY = "Do it anyway"
REFUSED = "That cannot be done"


def refused(request: HttpRequest, *sentences: str) -> HttpResponse:
    """Refuse a request with sentences that are about no particular field. See `refused_form`."""
    return refused_form(request, [Refusal("refused", sentence) for sentence in sentences])


def refused_form(request: HttpRequest, refusals: Sequence[Refusal], status: int = 422) -> HttpResponse:
    """Build the response to a refused form.

    htmx gets the sentences and the fields at fault, a browser is sent back to the form, and a script gets a page.
    """
    sentences = [on_a_page(refusal) for refusal in refusals]
    faults = [each for each in refusals if isinstance(each, FieldRefusal)][:MOST_MARKED_FIELDS]
    problems = {each.name_among(request.POST) or each.field: each for each in reversed(faults)}
    waivable = all(isinstance(each, Waivable) for each in refusals)
    button = _anyway_button(request) if waivable and request.method == "POST" else None
    if can_be_sent_back(request):
        alone = {name: each.alone for name, each in problems.items()}
        return SentBack(request, status, " ".join(sentences), button, alone)
    response = _problem(request, status, REFUSED, *sentences, button=button)
    if waivable:
        response["Emberwatch-Anyway"] = ANYWAY
    if problems:
        response["Emberwatch-Fields"] = json.dumps([[name, each.label, each.alone] for name, each in problems.items()])
    return response


def refused_page(request: HttpRequest, page: HttpResponse, form: SentForm, status: int) -> HttpResponse:
    """Give the refusal's status to the page that a refused form was sent back to.

    If that page cannot be shown, or has lost a form with long text in it, return one that keeps what was typed.
    """
    is_text_lost = NAME in form.fields and not form.found and _long_texts(form.fields)
    if is_text_lost or page.status_code == 405:
        return _problem_page(request, status, REFUSED, ["The form could not be shown again."], form.fields)
    if page.status_code == 200:
        page.status_code = status
    return page


def _anyway_button(request: HttpRequest) -> ToastButton:
    """A button that sends the refused form again, with `anyway`."""
    fields = typed_fields(request)
    fields.pop("do", None)
    fields["anyway"] = "yes"
    return ToastButton(ANYWAY, request.get_full_path(), {"do": fields.urlencode()})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return bare_problem(request, 400, "Not understood", "That request was malformed or too large. Nothing changed.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _problem(request, 403, "Not yours to do", str(exception) or "You are not allowed to do that.")


def signed_out(request: HttpRequest) -> HttpResponse:
    sentence = "You are signed out, so that was not saved. Sign in again, then try once more."
    return _problem(request, 401, "Not saved", sentence)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _problem(request, 404, "Lost in the dark", "There is nothing here, or it is not yours to see.")


def server_error(request: HttpRequest) -> HttpResponse:
    return bare_problem(request, 500, "Something broke", "The server met an error. Try again in a moment.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    sentence = "That was not saved, because your sign-in changed or cookies are blocked. Try once more."
    return trigger_client_event(_problem(request, 403, "Not saved", sentence), "emberwatch:stale-token")


def _problem(
    request: HttpRequest, status: int, heading: str, *sentences: str, button: ToastButton | None = None
) -> HttpResponse:
    if htmx_of(request):
        return _plain(status, *sentences)
    return _problem_page(request, status, heading, sentences, typed_fields(request), button)


def _problem_page(
    request: HttpRequest,
    status: int,
    heading: str,
    sentences: Sequence[str],
    typed: QueryDict,
    button: ToastButton | None = None,
) -> HttpResponse:
    texts = _long_texts(typed)
    context = {"heading": heading, "sentences": sentences, "back": previous_page(request), "button": button}
    others = [(name, each) for name in typed if name not in (*texts, NAME) for each in typed.getlist(name) if each]
    return render(request, "ui/problem.html", context | {"texts": texts, "others": others}, status=status)


def bare_problem(request: HttpRequest, status: int, heading: str, sentence: str) -> HttpResponse:
    """Build an error response without reading the request's body or the database, since either may be what failed."""
    if htmx_of(request):
        return _plain(status, sentence)
    context = {"heading": heading, "sentences": [sentence], "request": None}
    # The header tells the service worker that this is the server's own answer, and not a proxy's.
    return HttpResponse(
        render_to_string("ui/problem.html", context), status=status, headers={"Emberwatch-Problem": "1"}
    )


def _plain(status: int, *sentences: str) -> HttpResponse:
    return HttpResponse(" ".join(sentences), status=status, content_type="text/plain; charset=utf-8")


def _long_texts(typed: QueryDict) -> dict[str, str]:
    texts = ((name, typed.get(name, "")) for name in typed)
    return {name: text for name, text in texts if len(text) >= SHORTEST_TEXT_WORTH_KEEPING and " " in text}
