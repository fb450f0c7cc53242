"""Compresses pages."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from common.secret_links import holds_secret


class CompressPagesMiddleware(GZipMiddleware):
    """Django's padded gzip, for HTML that shows no token or secret link.

    The length of a compressed page tells an eavesdropper whether a guess matches a secret in it (the BREACH attack).
    Padding only slows that down. The CSRF token is safe, since it is masked anew for each page.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and isinstance(response, HttpResponse) and not holds_secret(response.content):
            return super().process_response(request, response)
        return response
