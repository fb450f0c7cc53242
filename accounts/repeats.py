"""Makes every posted form count once, however often it is sent.

A form's receipt is saved just before the first row that its view writes, and so in the same transaction: there is
never a change without a receipt, and a form that changes nothing costs no write.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.db import DatabaseError, IntegrityError, connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import FormReceipt
from accounts.sessions import BACKEND
from common.drawn_forms import KEY, SHOWN
from common.pages import htmx_of, previous_page, saved
from common.queries import prepared
from common.refused_forms import SentBack
from common.secret_links import holds_secret

KEPT_FOR = timedelta(days=7)
# A browser that never got the reply to a sign-up or a new password is signed in by its repeat, for this long.
SIGNS_IN_FOR = timedelta(minutes=5)
TWIN_PATIENCE_SECONDS = 5
REPEATED = "That was already saved, and counts once."

_writes_count = ContextVar("writes_count", default=True)


@contextmanager
def without_receipt() -> Iterator[None]:
    """Keep the writes in this block from saving the form's receipt.

    Use it for rows that mean nothing until a later write refers to them. The receipt is saved with that write.
    """
    token = _writes_count.set(False)
    try:
        yield
    finally:
        _writes_count.reset(token)


@prepared
def _receipts(digest: str) -> QuerySet[FormReceipt]:
    return FormReceipt.objects.filter(pk=digest)


class _Repeated(Exception):
    """Raised when a duplicate of this request, its "twin", saved the form's receipt first."""


@dataclass
class _Sending:
    digest: str
    # Whether the form was sent without htmx. Its receipt's `location` then stays null until the reply is known.
    is_plain: bool
    has_receipt: bool = False
    watching: ExitStack = field(default_factory=ExitStack)

    def before_query(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if not self.has_receipt and sql.startswith(("INSERT", "UPDATE", "DELETE")) and _writes_count.get():
            self.has_receipt = True
            try:
                FormReceipt.objects.create(digest=self.digest, location=None if self.is_plain else "")
            except IntegrityError:
                self.has_receipt = False
                raise _Repeated from None
        return execute(sql, *arguments)


class OncePerFormMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or request.path_info.startswith("/api/") or not request.POST.get(KEY):
            return self.get_response(request)
        sending = vars(request)["sending"] = _Sending(_digest_of(request), not htmx_of(request))
        # This comes before the checks of sign-in and CSRF, since the first sending may have changed both.
        if receipt := _receipt(sending.digest):
            return _answer_again(request, receipt)
        session_key = request.session.session_key
        with sending.watching:
            response = self.get_response(request)
        if response.status_code < 400 and not isinstance(response, SentBack):
            if sending.has_receipt:
                _complete(request, sending, response, signed_in=request.session.session_key != session_key)
        elif sending.has_receipt:
            with suppress(DatabaseError):
                FormReceipt.objects.filter(pk=sending.digest).delete()
        elif response.status_code < 500 and (receipt := _receipt(sending.digest)):
            return _answer_again(request, receipt)  # It was refused because its twin had just succeeded.
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if sending := vars(request).get("sending"):
            sending.watching.enter_context(connection.execute_wrapper(sending.before_query))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return HttpResponse(status=409) if isinstance(error, _Repeated) else None


def forget_old_receipts() -> None:
    FormReceipt.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()


def _keyed_digest(value: object) -> str:
    return salted_hmac(__name__, ascii(value), algorithm="sha256").hexdigest()[:40]


def _digest_of(request: HttpRequest) -> str:
    fields = sorted(pair for pair in request.POST.lists() if pair[0] not in ("csrfmiddlewaretoken", SHOWN))
    files = sorted((name, upload.name, upload.size) for name, upload in request.FILES.dict().items())  # type: ignore[union-attr]
    return _keyed_digest((request.path, fields, files))


def _browser_of(request: HttpRequest) -> str:
    return _keyed_digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME))


def _receipt(digest: str) -> FormReceipt | None:
    """Return the receipt of an earlier sending of this form, or None.

    It waits a little if that sending is still being answered. A database error gives None: the view will report it.
    """
    give_up = time.monotonic() + TWIN_PATIENCE_SECONDS
    with suppress(DatabaseError):
        while receipts := _receipts(digest):
            if receipts[0].location is not None or time.monotonic() > give_up:
                return receipts[0]
            time.sleep(0.05)
    return None


def _complete(request: HttpRequest, sending: _Sending, response: HttpResponse, *, signed_in: bool) -> None:
    location = response.get("HX-Redirect") or response.get("Location") or ""
    if holds_secret(location.encode()) or location == previous_page(request):
        location = ""
    if location or signed_in or sending.is_plain:
        user = request.user if signed_in and request.user.is_authenticated else None
        browser = _browser_of(request) if user and settings.CSRF_COOKIE_NAME in request.COOKIES else ""
        FormReceipt.objects.filter(pk=sending.digest).update(location=location, signed_in=user, browser=browser)


def _answer_again(request: HttpRequest, receipt: FormReceipt) -> HttpResponse:
    is_recent = timezone.now() - receipt.created < SIGNS_IN_FOR
    if receipt.signed_in and is_recent and receipt.browser == _browser_of(request):
        login(request, receipt.signed_in, backend=BACKEND)
    asked = request.POST.get("next", "")
    onward = asked if asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None) else ""
    return saved(request, receipt.location or onward or previous_page(request) or request.path, REPEATED)
