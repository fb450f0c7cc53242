"""Passes events between the workers of one server on SQLite, which has no notifications of its own.

Each worker connects to the process that started it, over a Unix socket or a Windows pipe, with a key that it inherits.
"""

import json
import os
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener
from typing import Any

from common.events import Event

VARIABLE = "EMBERWATCH_RELAY"


def _in_background(work: Callable[..., None], *arguments: Any) -> None:
    threading.Thread(target=work, args=arguments, name="events", daemon=True).start()


def _messages(connection: Any) -> Iterator[bytes]:
    with suppress(EOFError, OSError):
        while True:
            yield connection.recv_bytes()


@contextmanager
def relaying() -> Iterator[None]:
    """Pass each worker's events on to the others. Workers that are started inside the block can `join`."""
    key, workers, sending = secrets.token_hex(), set[Any](), threading.Lock()

    def pass_on(source: Any) -> None:
        for message in _messages(source):
            with sending:
                for worker in workers - {source}:
                    with suppress(OSError):  # It has ended, and its own thread is about to notice.
                        worker.send_bytes(message)
        with sending:
            workers.remove(source)
        source.close()

    def accept() -> None:
        while os.environ.get(VARIABLE):
            with suppress(AuthenticationError, EOFError, OSError):
                worker = listener.accept()
                with sending:
                    workers.add(worker)
                _in_background(pass_on, worker)

    with Listener(authkey=key.encode(), backlog=64) as listener:
        os.environ[VARIABLE] = json.dumps([listener.address, key])
        _in_background(accept)
        try:
            yield
        finally:
            del os.environ[VARIABLE]


def join(deliver: Callable[[Event], None]) -> Callable[[Event], None] | None:
    """Connect this worker to the relay, which then passes the other workers' events to `deliver`.

    Return a function that sends them an event, or None if there is no relay.
    """
    if VARIABLE not in os.environ:
        return None
    address, key = json.loads(os.environ[VARIABLE])
    relay, sending = Client(address, authkey=key.encode()), threading.Lock()

    def receive() -> None:
        for message in _messages(relay):
            deliver(Event(*json.loads(message)))

    def send(event: Event) -> None:
        with sending:
            relay.send_bytes(json.dumps(event).encode())

    _in_background(receive)
    return send
