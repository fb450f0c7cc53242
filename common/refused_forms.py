"""Sends a browser with JavaScript off back to its refused form, by Post/Redirect/Get.

The form waits in the session while the browser asks for its page again. That page's view runs as it always does, and
the form macros fill in what was typed.
"""

from contextlib import suppress
from urllib.parse import unquote, urlsplit

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponseRedirect, QueryDict
from django.http.multipartparser import MultiPartParserError

from common.drawn_forms import KEY, SHOWN, SentForm, look_for
from common.pages import htmx_of, previous_page

SESSION_KEY = "refused_form"
NOT_TYPED = ("csrfmiddlewaretoken", KEY, SHOWN)


class SentBack(HttpResponseRedirect):
    """The redirect that sends a browser back to its refused form. Any other redirect after a POST means success."""

    status_code = 303


def typed_fields(request: HttpRequest) -> QueryDict:
    """Return the posted fields that may be kept and shown again: all but passwords and the form's own bookkeeping."""
    fields = QueryDict(mutable=True)
    with suppress(SuspiciousOperation, MultiPartParserError):
        for name, values in request.POST.lists():
            if name not in NOT_TYPED and "password" not in name:
                fields.setlist(name, values)
    return fields


def can_be_sent_back(request: HttpRequest) -> bool:
    """Whether a refusal can redirect back to its form: only if a signed-in browser posted it without htmx.

    A script could take a redirect for success.
    """
    # Browsers leave out the first header over plain HTTP, as on a table's own network.
    is_browser = request.headers.get("Sec-Fetch-Mode") == "navigate" or "Upgrade-Insecure-Requests" in request.headers
    return request.method == "POST" and is_browser and not htmx_of(request) and request.user.is_authenticated


def send_back(request: HttpRequest, problems: dict[str, str], status: int) -> SentBack:
    """Keeps the posted form, with what is wrong with each field at fault, and redirects to the page that it was on."""
    page = previous_page(request) or request.get_full_path()
    request.session[SESSION_KEY] = {
        "page": unquote(urlsplit(page).path),
        "action": request.path,
        "fields": typed_fields(request).urlencode(),
        "problems": problems,
        "status": status,
    }
    return SentBack(page)


def recall_refused_form(request: HttpRequest) -> None:
    """Pass a refused form from the session to the form macros, if this request is for the page that it was on."""
    kept = request.session.get(SESSION_KEY)
    if kept and kept["page"] == request.path:
        del request.session[SESSION_KEY]
        look_for(request, SentForm(kept["action"], QueryDict(kept["fields"]), kept["status"], kept["problems"]))
