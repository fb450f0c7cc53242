"""Telling open pages that something changed. An event has no content, so it cannot give a secret away."""

import json
from collections.abc import Callable, Sequence

from django.db import connection, transaction

# The kind of event that makes each open stream check again whether its user may listen.
ACCESS = "access"

CHANNEL = "emberwatch_events"
# PostgreSQL takes at most 8,000 bytes in one notification.
TOPICS_PER_NOTIFICATION = 200

# The streams of this process. SQLite has only the one process; on PostgreSQL every process listens to CHANNEL.
local_listeners: list[Callable[[Sequence[str], str], None]] = []


def publish(*topics: str, kind: str = "changed") -> None:
    """Tell the listeners of these topics that something changed, once the transaction commits.

    Topics are "character:ID", "user:ID", "campaign:ID", which the campaign's sheets hear too, and "party:ID", which
    only the campaign's own pages hear: one player's change does not make everyone else's sheet load again.
    """
    transaction.on_commit(lambda: _send(topics, kind), robust=True)


def _send(topics: Sequence[str], kind: str) -> None:
    if connection.vendor != "postgresql":
        for listener in local_listeners:
            listener(topics, kind)
        return
    with connection.cursor() as cursor:
        for start in range(0, len(topics), TOPICS_PER_NOTIFICATION):
            payload = json.dumps([topics[start : start + TOPICS_PER_NOTIFICATION], kind])
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])
