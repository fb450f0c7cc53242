"""Lets few requests into Django at once, and does not let a slow one hold up the rest.

Threads that all want the interpreter lose much of their time in passing it between cores. So requests take turns, in
order. A turn runs out, so one that hashes a password, or waits for a PDF, a lock or its twin, goes on beside the rest.
"""

import asyncio

from emberwatch_site.server.protocol import App, Receive, Scope, Send

# Two, so that the core has work while one request waits for the database.
AT_ONCE = 2
TURN_SECONDS = 0.05


class Turns:
    def __init__(self, app: App) -> None:
        self.app = app
        self.free = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.free.acquire()
        is_over = False

        def end_turn() -> None:
            nonlocal is_over
            if not is_over:
                is_over = True
                self.free.release()

        alarm = asyncio.get_running_loop().call_later(TURN_SECONDS, end_turn)
        try:
            await self.app(scope, receive, send)
        finally:
            alarm.cancel()
            end_turn()
