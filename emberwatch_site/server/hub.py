"""Delivers events to this process's open streams, by topic. Used only from the event loop's thread."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from common.events import ACCESS


class Heard(NamedTuple):
    """An event as one stream hears it."""

    kind: str
    about: str
    # The stream's own browser tab caused it.
    own: bool


class Subscriber:
    """One open stream's pending events.

    They are merged if the client reads slowly, so a stalled one costs no memory.
    """

    def __init__(self, tab: str = "") -> None:
        self.tab = tab
        self.topics: tuple[str, ...] = ()
        self.heard: dict[Heard, None] = {}
        self.woken = asyncio.Event()
        self.ended = False

    def tell(self, kind: str, about: str = "", tab: str = "") -> None:
        self.heard[Heard(kind, about, own=bool(tab) and tab == self.tab)] = None
        self.woken.set()

    def end(self) -> None:
        self.ended = True
        self.woken.set()

    async def next_events(self, seconds: float) -> list[Heard]:
        """Wait up to `seconds` for events, and return them, or an empty list."""
        alarm = asyncio.get_running_loop().call_later(seconds, self.woken.set)
        await self.woken.wait()
        alarm.cancel()
        self.woken.clear()
        heard, self.heard = list(self.heard), {}
        return heard

    async def next_kinds(self, seconds: float) -> list[str]:
        return list(dict.fromkeys(event.kind for event in await self.next_events(seconds)))


class Hub:
    def __init__(self) -> None:
        self.subscribers: dict[str, set[Subscriber]] = {}
        self.access_changes = 0
        self.closed = False

    def subscribe(self, subscriber: Subscriber, topics: Iterable[str]) -> None:
        """Set a subscriber's topics, replacing those that it had."""
        for topic in subscriber.topics:
            self.subscribers[topic].discard(subscriber)
            if not self.subscribers[topic]:
                del self.subscribers[topic]
        subscriber.topics = tuple(dict.fromkeys(topics))
        for topic in subscriber.topics:
            self.subscribers.setdefault(topic, set()).add(subscriber)
        if self.closed:
            subscriber.end()

    def count(self, topic: str) -> int:
        return len(self.subscribers.get(topic, ()))

    def deliver(self, topics: Iterable[str], kind: str, about: str = "", tab: str = "") -> None:
        self.access_changes += kind == ACCESS
        for topic in topics:
            for subscriber in self.subscribers.get(topic, ()):
                subscriber.tell(kind, about, tab)

    def catch_up(self) -> None:
        """Make every stream check its access and its client refresh, after events may have been missed."""
        self.deliver(self.subscribers, ACCESS)

    def close(self) -> None:
        self.closed = True
        for subscribers in self.subscribers.values():
            for subscriber in subscribers:
                subscriber.end()
