"""Middleware for every page: cache headers, redirects under htmx, and refusals."""

from collections.abc import Callable
from urllib.parse import urljoin, urlsplit

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect
from pydantic import ValidationError

from common.error_pages import refused
from common.failures import failure_of
from common.pages import layout_of
from rules.values import Refused


class PageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 302 and _leaves_the_page(request, response["Location"]):
            leave = HttpResponseClientRedirect(response["Location"])
            leave.cookies = response.cookies
            return leave
        if response.get("Content-Type", "").startswith("text/html"):
            patch_vary_headers(response, ["HX-Target"])
            # Back must show a whole and current page, and nobody's sheet once they have signed out.
            response.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refused | ValidationError) and (failure := failure_of(exception)):
            response = refused(request, *(refusal.message for refusal in failure.refusals))
            response.status_code = failure.status
            for name, value in failure.headers.items():
                response[name] = value
            return response
        return None


def _leaves_the_page(request: HttpRequest, location: str) -> bool:
    """Whether a redirect goes to another page.

    That has its own styles and stream, so it is loaded whole and not morphed into this one.
    """
    layout = layout_of(request)
    if layout == "page":
        return False
    path = urlsplit(urljoin(request.path, location)).path
    if layout == "drawer":
        return request.method == "POST" and path != request.path
    return path != urlsplit(request.headers.get("HX-Current-URL", request.path)).path
