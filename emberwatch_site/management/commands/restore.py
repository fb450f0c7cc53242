from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from emberwatch_site.backup.reading import restore_backup
from emberwatch_site.command.database import database_lock


class Command(BaseCommand):
    help = "Reads a backup into an empty database of either kind."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> str:
        with database_lock():
            manifest = restore_backup(file)
        rows = sum(manifest.rows.values())
        return f"Restored {rows:,} rows, as of {manifest.created}. If the server is running, restart it."
