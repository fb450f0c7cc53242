"""Queues for slow work, so that it cannot take all of the server's threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from common import limits

RETRY_SECONDS = 10


class Queue:
    """Limits how many slow jobs run at once, and how many may wait.

    Each that waits holds one of the server's threads, so any beyond that limit is refused.
    """

    def __init__(self, running: limits.Limit, waiting: limits.Limit) -> None:
        self.most_running, self.most_waiting = running, waiting
        self._change = threading.Condition()
        self._admitted = self._running = 0

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._change:
            if self._admitted >= self.most_running.most + self.most_waiting.most:
                raise limits.TooOften(self.most_waiting.refusal, RETRY_SECONDS)
            self._admitted += 1
            self._change.wait_for(lambda: self._running < max(1, self.most_running.most))
            self._running += 1
        try:
            yield
        finally:
            with self._change:
                self._admitted, self._running = self._admitted - 1, self._running - 1
                self._change.notify()
