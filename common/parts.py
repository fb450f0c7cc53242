"""Answering a live page that asks for only some of its elements."""

from collections.abc import Iterable

from django.http import HttpRequest

PARTS_HEADER = "Emberwatch-Parts"


def asked_parts(request: HttpRequest, among: Iterable[str]) -> set[str]:
    """Return the ids of the elements that the page asks for, if all are `among` those that the view can draw alone.

    Otherwise return none. The view then draws the whole page, which is a right answer to any request.
    """
    asked = set(request.headers.get(PARTS_HEADER, "").split())
    return asked if request.method == "GET" and asked <= set(among) else set()
