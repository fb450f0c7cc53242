"""Restoring a backup into an empty database of either kind: all of it, or none."""

import json
import zlib
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from emberwatch_site.backup.contents import MANIFEST, SECRET_KEY, Manifest, columns, member_name, models_at
from emberwatch_site.backup.progress import STEP, with_progress
from rules.formats import version_of

DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OverflowError,
    ValueError,
    TypeError,
    ValidationError,
    DataError,
    IntegrityError,
)


def restore_backup(path: Path) -> Manifest:
    if not path.is_file():
        raise CommandError(f"There is no file at {path}.")
    _refuse_unless_empty()
    try:
        with ZipFile(path) as archive:
            return _restore(archive)
    except DAMAGE as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(
            f"{path} is damaged, or is no Emberwatch backup ({reason}). Nothing was restored."
        ) from error


def _refuse_unless_empty() -> None:
    for model in models_at(MigrationLoader(connection).applied_migrations, "The database"):
        if model._meta.app_label != "sessions" and model._base_manager.exists():
            raise CommandError(
                "This database already has data, so nothing was restored."
                " Point EMBERWATCH_DATA_DIR or DATABASE_URL at an empty one."
            )


def _restore(archive: ZipFile) -> Manifest:
    if archive.testzip():
        raise BadZipFile("a checksum does not match")
    written = json.loads(archive.read(MANIFEST))
    if written["format"] > 1 or any(
        version > version_of(name) for name, version in dict(written.get("versions", {})).items()
    ):
        raise CommandError("That backup is from a newer version of Emberwatch. Upgrade first.")
    manifest, secret_key = Manifest.model_validate(written), archive.read(SECRET_KEY)
    models = models_at(manifest.migrations, "That backup")
    _check_whole(manifest, models)
    try:
        _go_back_to(manifest)
        with transaction.atomic(), connection.cursor() as cursor:
            for model in models:
                _read_table(archive, model, manifest.rows[member_name(model)])
            connection.check_constraints()
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
            key_file = settings.DATA_DIR / SECRET_KEY
            key_file.touch(mode=0o600)
            key_file.write_bytes(secret_key)
    finally:
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return manifest


def _check_whole(manifest: Manifest, models: list[type[Model]]) -> None:
    """Refuse a backup whose list of migrations has a gap, or whose tables are not those that the migrations give.

    Migrating back to such a list would break the database, or skip a table.
    """
    graph = MigrationLoader(connection).graph
    needed = {parent.key for node in manifest.migrations for parent in graph.node_map[node].parents}
    if not needed <= set(manifest.migrations) or manifest.rows.keys() != set(map(member_name, models)):
        raise ValueError("its lists of migrations and tables are not whole")


def _go_back_to(manifest: Manifest) -> None:
    """Migrate the empty database back to the backup's version.

    Migrating forward afterwards upgrades the rows as well.
    """
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    order = dict.fromkeys(node for leaf in graph.leaf_nodes() for node in graph.forwards_plan(leaf))
    later = [(graph.nodes[node], True) for node in reversed(order) if node not in manifest.migrations]
    if later:
        executor.migrate([], plan=later)


def _read_table(archive: ZipFile, model: type[Model], total: int) -> None:
    """Insert one table's rows from the backup. It uses plain SQL, since the ORM would stamp some of the times anew."""
    fields, quote = columns(model), connection.ops.quote_name
    table, names = quote(model._meta.db_table), ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    with archive.open(member_name(model)) as member, connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")  # Visitors to the empty site may have left sessions.
        rows = (
            [
                field.get_db_prep_save(field.to_python(value), connection)
                for field, value in zip(fields, json.loads(line), strict=True)
            ]
            for line in with_progress(model._meta.label, member, total)
        )
        while batch := list(islice(rows, STEP)):
            cursor.executemany(insert, batch)
    if model._base_manager.count() != total:
        raise ValueError(f"{model._meta.label} should have {total:,} rows")
