"""Holds server-sent event streams open without a thread each.

An ordinary Django view decides who may listen, and names the topics in a header (see live/streams.py).
The same request is put to that view again whenever access may have changed.
"""

import asyncio
import json
import time
from dataclasses import dataclass, field

from common import limits
from common.events import ACCESS, LONGEST_TAB, TAB_HEADER
from common.failures import Failure
from emberwatch_site.server.bodies import replay
from emberwatch_site.server.hub import Heard, Hub, Subscriber
from emberwatch_site.server.protocol import App, Message, Receive, Scope, Send
from live.streams import DISCREET_HEADER, TOPICS_HEADER

# Proxies and phones drop a connection that stays silent.
HEARTBEAT_SECONDS = 20
# For changes of access that publish nothing, such as a sign-in that expires.
RECHECK_SECONDS = 300

_TOPICS, _DISCREET, _TAB = (name.lower().encode() for name in (TOPICS_HEADER, DISCREET_HEADER, TAB_HEADER))


def topics_named(start: Message) -> list[str]:
    """Return the topics in a reply's header, the listening user's own first. Empty for a reply that is not a stream."""
    return [topic for name, value in start["headers"] if name == _TOPICS for topic in value.decode().split()]


@dataclass
class Stream:
    hub: Hub
    django: App
    scope: Scope
    receive: Receive
    send: Send
    is_discreet: bool = field(default=False, init=False)

    async def hold(self, start: Message, *, access_changed: bool) -> None:
        topics = topics_named(start)
        if self.hub.count(topics[0]) >= limits.STREAMS.most:
            return await self._refuse(Failure(429, (limits.STREAMS.refusal,)))
        subscriber = Subscriber(dict(self.scope["headers"]).get(_TAB, b"").decode("latin-1")[:LONGEST_TAB])
        self._follow(start, subscriber)
        watcher = asyncio.create_task(self._end_when_client_leaves(subscriber))
        try:
            headers = [
                header for header in start["headers"] if header[0] not in (_TOPICS, _DISCREET, b"content-length")
            ]
            await self.send(start | {"headers": headers})
            if not access_changed or await self._still_allowed(subscriber):
                await self._write(": connected\nretry: 1000\n\n")
                await self._relay(subscriber)
            await self.send({"type": "http.response.body"})
        finally:
            watcher.cancel()
            self.hub.subscribe(subscriber, ())

    async def _relay(self, subscriber: Subscriber) -> None:
        checked = time.monotonic()
        while not subscriber.ended:
            events = await subscriber.next_events(HEARTBEAT_SECONDS)
            if any(event.kind == ACCESS for event in events) or time.monotonic() - checked > RECHECK_SECONDS:
                if not await self._still_allowed(subscriber):
                    return
                checked = time.monotonic()
            lines = dict.fromkeys(self._line(event, is_page=bool(subscriber.tab)) for event in events)
            await self._write("".join(lines) or ":\n\n")

    def _line(self, event: Heard, *, is_page: bool) -> str:
        data: dict[str, str | bool] = {"kind": event.kind}
        if is_page:
            data |= {"about": event.about.partition(":")[0] if self.is_discreet else event.about, "own": event.own}
        return f"data: {json.dumps(data)}\n\n"

    def _follow(self, start: Message, subscriber: Subscriber) -> None:
        self.hub.subscribe(subscriber, topics_named(start))
        self.is_discreet = _DISCREET in dict(start["headers"])

    async def _still_allowed(self, subscriber: Subscriber) -> bool:
        reply: list[Message] = []

        async def keep(message: Message) -> None:
            reply.append(message)

        await self.django(self.scope, replay(b""), keep)
        self._follow(reply[0], subscriber)
        return bool(subscriber.topics)

    async def _end_when_client_leaves(self, subscriber: Subscriber) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass
        subscriber.end()

    async def _write(self, text: str) -> None:
        await self.send({"type": "http.response.body", "body": text.encode(), "more_body": True})

    async def _refuse(self, failure: Failure) -> None:
        headers = [(b"content-type", b"application/json")]
        await self.send({"type": "http.response.start", "status": failure.status, "headers": headers})
        await self.send({"type": "http.response.body", "body": failure.as_json().content})
