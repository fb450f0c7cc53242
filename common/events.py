"""Telling open pages that something changed. An event has no content, so it cannot give a secret away."""

import json
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse

# The kind of event that makes each open stream check again whether its user may listen.
ACCESS = "access"
# A page sends a random name for its browser tab in this header, with every request.
TAB_HEADER = "Emberwatch-Tab"
LONGEST_TAB = 64
# In this header a page lists the subjects of events for which it would fetch nothing.
IGNORES_HEADER = "Emberwatch-Ignores"

CHANNEL = "emberwatch_events"
# PostgreSQL takes at most 8,000 bytes in one notification.
TOPICS_PER_NOTIFICATION = 200


class Event(NamedTuple):
    topics: Sequence[str]
    kind: str
    about: str = ""
    # The browser tab whose form caused it.
    tab: str = ""


# On SQLite, the functions that pass an event to the streams. On PostgreSQL every process listens to CHANNEL instead.
carriers: list[Callable[[Event], None]] = []
# Like `carriers`, for a listener that takes only the topics and the kind.
local_listeners: list[Callable[[Sequence[str], str], None]] = []


@dataclass
class _Post:
    """The POST that is being answered: the tab that sent it, and what its events have been about."""

    tab: str = ""
    subjects: set[str] = field(default_factory=set)


_post: ContextVar[_Post] = ContextVar("post")


def publish(*topics: str, kind: str = "changed", about: str = "") -> None:
    """Tell the listeners of these topics that something changed, once the transaction commits.

    Topics are "character:ID", "user:ID", "campaign:ID", which the campaign's sheets hear too, and "party:ID", which
    only the campaign's own pages hear: one player's change does not make everyone else's sheet load again.

    `about` promises that nothing else changed than what it names, such as "roll" or "sheet:ID". A page can then fetch
    only the parts that show it: see docs/pages.md.
    """
    post = _post.get(_Post())
    post.subjects.add(about)
    event = Event(topics, kind, about, post.tab)
    transaction.on_commit(lambda: _send(event), robust=True)


def changed_only_what_its_page_ignores(request: HttpRequest) -> bool:
    """Whether this POST published only events that its page ignores.

    False if it published none, since anything may then have changed.
    """
    subjects = _post.get(_Post()).subjects
    return bool(subjects) and subjects <= set(request.headers.get(IGNORES_HEADER, "").split())


def _send(event: Event) -> None:
    if connection.vendor != "postgresql":
        for carrier in carriers:
            carrier(event)
        for listener in local_listeners:
            listener(event.topics, event.kind)
        return
    with connection.cursor() as cursor:
        for start in range(0, len(event.topics), TOPICS_PER_NOTIFICATION):
            some = event._replace(topics=event.topics[start : start + TOPICS_PER_NOTIFICATION])
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(some)])


class ActingTabMiddleware:
    """Marks the events of a POST with the tab that sent it, which has the reply and need not fetch anything."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        tab = request.headers.get(TAB_HEADER, "") if request.method == "POST" else ""
        before = _post.set(_Post(tab[:LONGEST_TAB]))
        try:
            return self.get_response(request)
        finally:
            _post.reset(before)
