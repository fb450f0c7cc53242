"""Bringing the database up to date, which every command but `backup` does first."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

MIGRATION_LOCK = 0x454D4252  # Any number will do, as long as every instance uses the same.


@contextmanager
def data_folder_lock() -> Iterator[None]:
    with (settings.DATA_DIR / "lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)


@contextmanager
def database_lock() -> Iterator[None]:
    """Hold a lock that makes commands which start together take turns, even from different machines."""
    if connection.vendor != "postgresql":
        with data_folder_lock():
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def database_name() -> str:
    """Name the database as a host would know it, with no password."""
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(given["NAME"])
    return f"the PostgreSQL database {given['NAME']} on {given['HOST'] or 'this machine'}"


def is_set_up() -> bool:
    """Whether the database holds Emberwatch's tables. Asking creates no SQLite file."""
    if connection.vendor == "sqlite" and not connection.connection and not Path(database_name()).is_file():
        return False
    return MigrationRecorder(connection).has_table()


def migrate(*, upgrade: bool = True) -> None:
    """Run any pending migrations. Without `upgrade`, only an empty database is touched."""
    with database_lock():
        executor = MigrationExecutor(connection)
        if executor.loader.applied_migrations and not upgrade:
            return
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            print(f"Upgrading the database. A copy from before is at {_copy_sqlite_file()}", file=sys.stderr)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _copy_sqlite_file() -> Path:
    path: Path = settings.DATA_DIR / f"before-upgrade-{datetime.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
