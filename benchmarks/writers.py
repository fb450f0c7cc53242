"""Simulated players who keep writing during a fault, and the check that no acknowledged write was lost."""

import http.client
import secrets
import threading
import time
from collections import Counter
from contextlib import contextmanager

from django.db import connection

from benchmarks.visitors import Unexpected, Visitor

NO_ANSWER = (0, "No answer")
PATIENCE_SECONDS = 60


class Writer(threading.Thread):
    """Sends each change until it is acknowledged, as a player who presses the button again would."""

    def __init__(self, server, session, character):
        super().__init__(daemon=True)
        self.visitor, self.character = Visitor(server, session), character
        self.acknowledged, self.refusals, self.stopping = [], Counter(), False

    def run(self):
        while not self.stopping:
            mark = secrets.token_hex(8)
            while not self._send(mark):
                time.sleep(0.05)
            self.acknowledged.append(mark)

    def _send(self, mark):
        try:
            fields = {"type": "award_xp", "amount": 1, "reason": mark, "form_key": mark}
            return self.visitor.post(f"/characters/{self.character}/", **fields)
        except Unexpected as error:
            self.refusals[error.reply.status, error.reply.text[:200]] += 1
        except (OSError, http.client.HTTPException):
            self.refusals[NO_ANSWER] += 1
        return None


class Writers(list):
    @property
    def acknowledged(self):
        return [mark for writer in self for mark in writer.acknowledged]

    @property
    def refusals(self):
        return sum((Counter(dict(writer.refusals)) for writer in self), Counter())

    def wait_for_writes(self, each=5):
        goals = [(writer, len(writer.acknowledged) + each) for writer in self]
        self._wait_until(lambda: all(len(writer.acknowledged) >= goal for writer, goal in goals), "writes go through")

    def wait_for_refusals(self, count=20):
        goal = self.refusals.total() + count
        self._wait_until(lambda: self.refusals.total() >= goal, "writes are refused")

    def _wait_until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still waiting until {what}. The answers so far: {dict(self.refusals)}")
            time.sleep(0.01)

    def lost_and_doubled(self):
        from ledger.models import LedgerEntry

        connection.close()  # The database may have been restarted since it was last used.
        lines = LedgerEntry.objects.filter(ledger__character__in=[writer.character for writer in self])
        stored = Counter(change.get("reason") for change in lines.values_list("change", flat=True))
        counts = [stored[mark] for mark in self.acknowledged]
        return counts.count(0), sum(count > 1 for count in counts)


@contextmanager
def writing(table, *servers):
    """Keep writers running while the block runs: one for each character on each server."""
    writers = Writers(Writer(server, table.gm.session, each.character) for server in servers for each in table.players)
    for writer in writers:
        writer.start()
    writers.wait_for_writes()
    yield writers
    writers.wait_for_writes()
    for writer in writers:
        writer.stopping = True
    for writer in writers:
        writer.join()
