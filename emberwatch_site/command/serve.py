"""`emberwatch serve`."""

import hashlib
import os
from pathlib import Path

import uvicorn
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import connection

from emberwatch_site.command.database import data_folder_lock, database_lock, migrate
from emberwatch_site.data_folder import data_folder


def use_collected_static_files() -> None:
    """Call this before the settings are read. Workers inherit it through the environment."""
    if not os.environ.get("EMBERWATCH_DEBUG"):
        os.environ.setdefault("EMBERWATCH_STATIC_ROOT", str(data_folder() / "static"))


def serve(host: str, port: int, workers: int, demo: bool) -> None:
    if workers > 1 and connection.vendor != "postgresql":
        raise CommandError("More than one worker needs PostgreSQL, to carry live updates between them.")
    migrate()
    if settings.STATIC_ROOT:
        _collect_static_files(Path(settings.STATIC_ROOT))
    if demo:
        with database_lock():
            call_command("demo")
    connection.close()
    print(f"Emberwatch is at http://{host}:{port}/", flush=True)
    uvicorn.run(
        "emberwatch_site.asgi:application",
        host=host,
        port=port,
        workers=workers,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=2,
    )


def _collect_static_files(root: Path) -> None:
    """Compressing takes seconds, so it is done again only when a file has changed."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = root / "sources.sha256"
    with data_folder_lock():
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            call_command("collectstatic", interactive=False, verbosity=0, clear=root.exists(), ignore=["*redoc*"])
            stamp.write_text(digest.hexdigest())
