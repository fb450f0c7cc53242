"""The `emberwatch serve` command, which prepares the static files and runs the server."""

import hashlib
import logging
import os
import socket
import threading
import time
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import uvicorn
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import Error, connection
from uvicorn.supervisors import Multiprocess

from common.limits import HOUR, all_limits
from emberwatch_site.backup.daily import back_up_once_a_day
from emberwatch_site.command.address import listen, welcome
from emberwatch_site.command.database import data_folder_lock, database_lock, migrate
from emberwatch_site.data_folder import data_folder
from emberwatch_site.server.relay import relaying

# How long requests under way get to finish after SIGTERM.
GRACE_SECONDS = 3


def use_collected_static_files() -> None:
    """Point the static root at the data folder.

    Call it before the settings are read; workers inherit it through the environment.
    """
    os.environ.setdefault("EMBERWATCH_STATIC_ROOT", str(data_folder() / "static"))


def serve(host: str, port: int, workers: int, demo: bool) -> None:
    if workers < 1:
        raise CommandError("--workers must be at least 1.")
    if unknown := settings.LIMITS.keys() - {limit.name for limit in all_limits()}:
        raise CommandError(f"There is no limit called {min(unknown).upper()}. `emberwatch manage limits` lists them.")
    listen(host, port).close()  # A port that is in use is reported before any set-up.
    migrate()
    if settings.STATIC_ROOT:
        _collect_static_files(Path(settings.STATIC_ROOT))
    if demo:
        with database_lock():
            call_command("demo")
    connection.close()
    threading.Thread(target=_do_daily_chores, daemon=True).start()
    with listen(host, port) as listener:
        print(welcome(host, listener.getsockname()[1]), flush=True)
        _run(listener, workers)


def _run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "emberwatch_site.asgi:application",
        workers=workers,
        lifespan="on",
        # httptools is quicker, but takes headers of any size.
        http="h11",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        # Longer than a proxy keeps an idle connection, so that it never sends into one that is closing.
        timeout_keep_alive=150,
        timeout_graceful_shutdown=GRACE_SECONDS,
        # A worker that is only busy must not be taken for dead.
        timeout_worker_healthcheck=60,
    )
    if workers > 1:
        with relaying() if connection.vendor == "sqlite" else nullcontext():
            Multiprocess(config, sockets=[listener]).run()
    else:
        uvicorn.Server(config).run(sockets=[listener])


def _do_daily_chores() -> None:
    time.sleep(HOUR / 4)
    while True:
        # The backup comes first, so that it still holds what cleaning up removes.
        for chore in (back_up_once_a_day, partial(call_command, "clean_up", verbosity=0)):
            try:
                chore()
            except (Error, OSError, CommandError):
                logging.getLogger(__name__).exception("A daily chore failed, and will be tried again tomorrow.")
        connection.close()
        time.sleep(24 * HOUR)


def _collect_static_files(root: Path) -> None:
    """Collect and compress the static files. That takes seconds, so it is skipped if none has changed."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = root / "sources.sha256"
    with data_folder_lock():
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            call_command("collectstatic", interactive=False, verbosity=0, clear=stamp.exists(), ignore=["*redoc*"])
            stamp.write_text(digest.hexdigest())
