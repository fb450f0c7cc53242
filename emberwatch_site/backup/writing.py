"""Taking a backup, without stopping anyone's writes."""

import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from emberwatch_site.backup.contents import MANIFEST, SECRET_KEY, Manifest, columns, member_name, models_at
from emberwatch_site.backup.progress import with_progress
from emberwatch_site.command.database import database_name, is_set_up
from rules.formats import current_versions


def write_backup(path: Path) -> Manifest:
    """Write a backup to `path`. The file appears only once it is whole, and only its owner can read it."""
    if not is_set_up():
        raise CommandError(
            f"There is nothing to back up: Emberwatch has never run with {database_name()}. "
            "Check EMBERWATCH_DATA_DIR and DATABASE_URL."
        )
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise CommandError(f"{path} is not a file in a folder that exists.")
    if path.resolve() in (Path(connection.settings_dict["NAME"]).resolve(), settings.DATA_DIR / SECRET_KEY):
        raise CommandError(f"{path} is part of the data itself. Choose another name.")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".emberwatch-backup-")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                manifest = _fill(archive)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


def _fill(archive: ZipFile) -> Manifest:
    with _snapshot():
        migrations = sorted(MigrationLoader(connection).applied_migrations)
        rows = {member_name(model): _write_table(archive, model) for model in models_at(migrations, "The database")}
    manifest = Manifest(
        created=timezone.now().isoformat(timespec="seconds"),
        migrations=migrations,
        rows=rows,
        versions=current_versions(),
    )
    archive.writestr(SECRET_KEY, settings.SECRET_KEY)
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """Hold a read-only transaction, in which every read sees the database as the first one did."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the one write lock.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _write_table(archive: ZipFile, model: type[Model]) -> int:
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in columns(model)))
    total = rows.count()
    with archive.open(member_name(model), "w", force_zip64=True) as member:
        for row in with_progress(model._meta.label, rows.iterator(), total):
            member.write(json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n")
    return total


def _as_text(value: object) -> str:
    """Encode for JSON a value that it has no type for. Django's own encoder would round times to the millisecond."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
