"""Middleware that refuses bad or excessive requests before a view runs, and answers outages and API errors clearly."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import get_user
from django.db import DataError, IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from accounts.access import address_of
from accounts.tokens import BearerToken
from common import failures, limits
from common.error_pages import bare_problem
from common.failures import Failure, failure_of
from emberwatch_site.body_limits import too_large

HEADINGS = {413: "Too large", 429: "Too fast", 503: "Back in a moment", 507: "The disk is full"}
# What Django itself answers, in HTML or plain text, before or after the API has its say.
API_FAILURES = {400: failures.MALFORMED, 404: failures.NOT_FOUND, 405: failures.WRONG_METHOD, 500: failures.BROKEN}


class GuardMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refusal := too_large(request):
            return _answer(request, refusal)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _answer(request, failures.NUL_IN_ADDRESS)
        response = self.get_response(request)
        failure = API_FAILURES.get(response.status_code)
        if failure and _is_api(request) and "json" not in response["Content-Type"]:
            answer = failure.as_json()
            if "Allow" in response:
                answer["Allow"] = response["Allow"]
            return answer
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Apply the rate limit to the request's user or, with none, its IP address.

        In the API, only a token names a user.
        """
        try:
            if not _is_api(request):
                request.user = get_user(request)  # The lazy stand-in costs a little at each of its many uses.
            user = BearerToken()(request) if _is_api(request) else request.user
            limits.REQUESTS.spend((user and user.pk) or address_of(request))
        except limits.TooOften as error:
            return _answer(request, failures.too_often(error))
        except (OperationalError, InterfaceError) as error:
            return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_from_storage = isinstance(error, DataError | IntegrityError | OperationalError | InterfaceError | OSError)
        return _answer(request, failure) if is_from_storage and (failure := failure_of(error)) else None


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _answer(request: HttpRequest, failure: Failure) -> HttpResponse:
    if _is_api(request):
        return failure.as_json()
    response = bare_problem(request, failure.status, HEADINGS.get(failure.status, "Not understood"), failure.message)
    for name, value in failure.headers.items():
        response[name] = value
    return response
