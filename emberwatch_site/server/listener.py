"""Carries published events into this process's hub: from its own threads, the relay or PostgreSQL."""

import asyncio
import json
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

from common import events
from emberwatch_site.server import relay
from emberwatch_site.server.hub import Hub

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
# Without these, a database that vanishes without a word would be listened to for hours.
TCP_KEEPALIVE = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}


@contextmanager
def listening(hub: Hub) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    stop, tried = threading.Event(), threading.Event()

    def deliver(event: events.Event) -> None:
        loop.call_soon_threadsafe(hub.deliver, *event)

    def listen_to_postgresql() -> None:
        import psycopg

        # A thread, because psycopg's async connections do not work with the event loop that Windows has.
        parameters: dict[str, Any] = TCP_KEEPALIVE | connection.get_connection_params()
        while not stop.is_set():
            try:
                with psycopg.connect(**parameters, autocommit=True) as database:
                    database.execute(f"LISTEN {events.CHANNEL}")
                    tried.set()
                    loop.call_soon_threadsafe(hub.catch_up)
                    while not stop.is_set():
                        for notification in database.notifies(timeout=RETRY_SECONDS):
                            if not stop.is_set():
                                deliver(events.Event(*json.loads(notification.payload)))
            except psycopg.Error as error:
                tried.set()
                if not stop.wait(RETRY_SECONDS):
                    log.warning("Live updates are waiting for the database: %s", str(error).partition("\n")[0])

    if connection.vendor == "postgresql":
        threading.Thread(target=listen_to_postgresql, name="events", daemon=True).start()
        tried.wait()
    carriers = [carrier for carrier in (deliver, relay.join(deliver)) if carrier]
    events.carriers.extend(carriers)
    try:
        yield
    finally:
        for carrier in carriers:
            events.carriers.remove(carrier)
        stop.set()
