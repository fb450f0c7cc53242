"""Shows dates and times in the reader's time zone, which a script puts in a cookie."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

_known_zones = cache(available_timezones)


class TimeZoneMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("zone")
        if not zone or zone not in _known_zones():
            return self.get_response(request)
        with timezone.override(zone):
            return self.get_response(request)
