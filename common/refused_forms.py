"""Sends a browser that posted a form without htmx back to it when it is refused, by Post/Redirect/Get.

The form is kept for a moment while the browser asks for its page again. That page's view runs as it always does, and
the form macros fill in what was typed. It is kept in a session of its own, which is soon over and needs no sign-in.
"""

from contextlib import suppress
from dataclasses import asdict
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponseRedirect, QueryDict
from django.http.multipartparser import MultiPartParserError

from common.drawn_forms import KEY, SHOWN, SentForm, look_for
from common.pages import ToastButton, htmx_of, previous_page, toast

COOKIE = "refused_form"
KEPT_SECONDS = 60
# So that strangers cannot fill the database. Their forms are all far shorter.
LONGEST_SIGNED_OUT = 20_000
NOT_TYPED = ("csrfmiddlewaretoken", KEY, SHOWN)


class SentBack(HttpResponseRedirect):
    """The redirect that sends a browser back to its refused form. Any other redirect after a POST means success."""

    status_code = 303

    def __init__(
        self, request: HttpRequest, status: int, sentence: str, button: ToastButton | None, problems: dict[str, str]
    ) -> None:
        super().__init__(previous_page(request) or request.get_full_path())
        self.form = {
            "page": unquote(urlsplit(self.url).path),
            "fields": typed_fields(request).urlencode(),
            "status": status,
            "sentence": sentence,
            "button": button and asdict(button),
            "problems": problems,
        }

    def keep_form(self, request: HttpRequest) -> None:
        """Store the form, and give the browser the cookie that names it."""
        kept = _session(request, None)
        kept.update(self.form)
        kept.set_expiry(KEPT_SECONDS)
        kept.create()
        is_secure = settings.SESSION_COOKIE_SECURE
        self.set_cookie(COOKIE, kept.session_key or "", KEPT_SECONDS, secure=is_secure, httponly=True, samesite="Lax")


def typed_fields(request: HttpRequest) -> QueryDict:
    """Return the posted fields that may be kept and shown again: all but passwords and the form's own bookkeeping."""
    fields = QueryDict(mutable=True)
    with suppress(SuspiciousOperation, MultiPartParserError):
        for name, values in request.POST.lists():
            if name not in NOT_TYPED and "password" not in name:
                fields.setlist(name, values)
    return fields


def is_browsers_post(request: HttpRequest) -> bool:
    """Whether a browser posted a form by itself, and not htmx or a script."""
    # Browsers leave out the first header over plain HTTP, as on a table's own network.
    is_browser = request.headers.get("Sec-Fetch-Mode") == "navigate" or "Upgrade-Insecure-Requests" in request.headers
    return request.method == "POST" and is_browser and not htmx_of(request)


def can_be_sent_back(request: HttpRequest) -> bool:
    """Whether a refusal can redirect back to its form. A script could take a redirect for success."""
    if not is_browsers_post(request):
        return False
    return request.user.is_authenticated or len(typed_fields(request).urlencode()) <= LONGEST_SIGNED_OUT


def recall_refused_form(request: HttpRequest) -> None:
    """Show the kept form and its refusal, once, if this request is for the page that the form was on."""
    kept = _session(request, request.COOKIES.get(COOKIE))
    if kept.get("page") == request.path:
        look_for(request, SentForm(QueryDict(kept["fields"]), kept["status"], kept["problems"]))
        toast(request, kept["sentence"], kept["button"] and ToastButton(**kept["button"]), level=messages.ERROR)
        kept.delete()


def forget_refused_form(request: HttpRequest) -> None:
    """Drop a kept form whose page was never reached, so that it cannot later hide what was saved since."""
    _session(request, request.COOKIES.get(COOKIE)).delete()


def _session(request: HttpRequest, key: str | None) -> SessionBase:
    return type(request.session)(key)
