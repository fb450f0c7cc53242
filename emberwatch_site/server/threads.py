"""Runs Django, as WSGI, in a pool of threads.

A general adapter wakes the event loop for the body, the headers and each piece of the reply, and that costs a tenth of
a small request. Here the body has already been read, and a reply that is whole comes back in one step.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any, cast

from a2wsgi.wsgi import build_environ

from emberwatch_site.server.protocol import Message, Receive, Scope, Send


class InThreads:
    def __init__(self, django: Callable[..., Any], threads: int) -> None:
        self.django = django
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix="django")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        chunks, message = [], {"more_body": True}
        while message.get("more_body"):
            message = await receive()
            chunks.append(cast(bytes, message.get("body", b"")))
        environ = build_environ(cast(Any, scope), cast(Any, BytesIO(b"".join(chunks))))
        loop = asyncio.get_running_loop()

        async def send_all(messages: list[Message]) -> None:
            for each in messages:
                await send(each)

        def send_now(messages: list[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result()

        await send_all(await loop.run_in_executor(self.pool, self._answer, environ, send_now))

    def _answer(self, environ: object, send_now: Callable[[list[Message]], None]) -> list[Message]:
        """Run Django for one request, and return the ASGI messages that are still to be sent.

        A streamed reply, such as a file, is sent from here piece by piece.
        """
        unsent: list[Message] = []

        def start(status: str, headers: list[tuple[str, str]]) -> None:
            pairs = [(name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
            unsent.append({"type": "http.response.start", "status": int(status[:3]), "headers": pairs})

        with closing(self.django(environ, start)) as response:
            if not response.streaming:
                return [*unsent, {"type": "http.response.body", "body": response.content}]
            for chunk in response:
                send_now([*unsent, {"type": "http.response.body", "body": chunk, "more_body": True}])
                unsent.clear()
        return [*unsent, {"type": "http.response.body"}]
