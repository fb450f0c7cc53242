"""`emberwatch serve`."""

import hashlib
import logging
import os
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

import uvicorn
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import Error, connection

from accounts.limits import HOUR, all_limits
from emberwatch_site.command.database import data_folder_lock, database_lock, migrate
from emberwatch_site.data_folder import data_folder

# How long requests under way get to finish after SIGTERM.
GRACE_SECONDS = 3


def use_collected_static_files() -> None:
    """Call this before the settings are read. Workers inherit it through the environment."""
    os.environ.setdefault("EMBERWATCH_STATIC_ROOT", str(data_folder() / "static"))


def serve(host: str, port: int, workers: int, demo: bool) -> None:
    if workers < 1:
        raise CommandError("--workers must be at least 1.")
    if workers > 1 and connection.vendor != "postgresql":
        raise CommandError("More than one worker needs PostgreSQL, to carry live updates between them.")
    if unknown := settings.LIMITS.keys() - {limit.name for limit in all_limits()}:
        raise CommandError(f"There is no limit called {min(unknown).upper()}. `emberwatch manage limits` lists them.")
    port = _free_port(host, port)
    migrate()
    if settings.STATIC_ROOT:
        _collect_static_files(Path(settings.STATIC_ROOT))
    if demo:
        with database_lock():
            call_command("demo")
    connection.close()
    threading.Thread(target=_clean_up_daily, daemon=True).start()
    print(*_welcome(host, port), sep="\n", flush=True)
    uvicorn.run(
        "emberwatch_site.asgi:application",
        host=host,
        port=port,
        workers=workers,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        # Longer than a proxy keeps an idle connection, so that it never sends into one that is closing.
        timeout_keep_alive=150,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )


def _clean_up_daily() -> None:
    time.sleep(HOUR / 4)
    while True:
        try:
            call_command("clean_up", verbosity=0)
        except Error:
            logging.getLogger(__name__).exception("Cleaning up failed, and will be tried again tomorrow.")
        connection.close()
        time.sleep(24 * HOUR)


def _free_port(host: str, port: int) -> int:
    """Fails before any set-up is done. Port 0 asks for any free one."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
            return int(trial.getsockname()[1])
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port.") from error


def _welcome(host: str, port: int) -> list[str]:
    if settings.PUBLIC_URL:
        return [f"Emberwatch is at {settings.PUBLIC_URL}/, through a proxy to {host}, port {port}"]
    if host not in ("0.0.0.0", "::"):
        return [f"Emberwatch is at http://{f'[{host}]' if ':' in host else host}:{port}/"]
    lines = [f"Emberwatch is at http://localhost:{port}/"]
    with suppress(OSError):
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        lines += [f"On this network: http://{one}:{port}/" for one in addresses if not one.startswith("127.")]
    if len(lines) == 1:
        lines.append(f"On this network: http://{socket.gethostname().partition('.')[0]}.local:{port}/")
    return lines


def _collect_static_files(root: Path) -> None:
    """Compressing takes seconds, so it is done again only when a file has changed."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = root / "sources.sha256"
    with data_folder_lock():
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            call_command("collectstatic", interactive=False, verbosity=0, clear=stamp.exists(), ignore=["*redoc*"])
            stamp.write_text(digest.hexdigest())
