"""The ASGI application: Django for every request, and a hub for the replies that turn out to be streams."""

import asyncio
import signal
import threading
from types import FrameType

from emberwatch_site.server.bodies import read_body, replay
from emberwatch_site.server.hub import Hub
from emberwatch_site.server.listener import listening
from emberwatch_site.server.protocol import App, Message, Receive, Scope, Send
from emberwatch_site.server.streams import Stream, topics_named


class Site:
    def __init__(self, django: App) -> None:
        self.django = django
        self.hub = Hub()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif request := await read_body(scope, receive):
            await self._answer(*request, receive, send)

    async def _answer(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        stream_start: Message = {}
        access_changes = self.hub.access_changes

        async def send_unless_stream(message: Message) -> None:
            if message["type"] == "http.response.start" and topics_named(message):
                stream_start.update(message)
            if not stream_start:
                await send(message)

        await self.django(scope, replay(body), send_unless_stream)
        if stream_start:
            stream = Stream(self.hub, self.django, scope, receive, send)
            await stream.hold(stream_start, access_changed=self.hub.access_changes != access_changes)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        if threading.current_thread() is threading.main_thread():
            self._end_streams_on(signal.SIGTERM)
            self._end_streams_on(signal.SIGINT)
        with listening(self.hub):
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_on(self, number: signal.Signals) -> None:
        """Close every stream when this signal arrives.

        uvicorn waits for all replies to finish before it stops, and a stream never does.
        """
        loop, uvicorns_handler = asyncio.get_running_loop(), signal.getsignal(number)

        def handler(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.hub.close)
            if callable(uvicorns_handler):
                uvicorns_handler(number, frame)

        signal.signal(number, handler)
