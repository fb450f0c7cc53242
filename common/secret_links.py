"""Telling whether a text holds an API token or a link that lets its holder in."""

from collections.abc import Iterable, Iterator
from functools import cache
from urllib.parse import quote

from django.urls import URLPattern, URLResolver, get_resolver

TOKEN_PREFIX = "ew_"
# An address is secret if its route has a part with one of these names.
SECRET_PARTS = ("token", "invite")


def holds_secret(text: bytes) -> bool:
    return any(mark in text for mark in _marks())


@cache
def _marks() -> tuple[bytes, ...]:
    """Return the prefixes that give away a token or a secret address, including their URL-quoted forms."""
    routes = [route for route in _routes(get_resolver().url_patterns) if any(f":{p}>" in route for p in SECRET_PARTS)]
    starts = {route.partition("<")[0] for route in routes}
    tokens = {f'"{TOKEN_PREFIX}', f">{TOKEN_PREFIX}", f" {TOKEN_PREFIX}"}
    return tuple(mark.encode() for mark in tokens | starts | {quote(start, safe="") for start in starts})


def _routes(patterns: Iterable[URLPattern | URLResolver], prefix: str = "/") -> Iterator[str]:
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        yield from _routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
