from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from emberwatch_site.backup.writing import write_backup
from emberwatch_site.command.database import database_name


class Command(BaseCommand):
    help = "Writes everything to one file, consistently, while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> str:
        rows = sum(write_backup(file).rows.values())
        return (
            f"Backed up {rows:,} rows from {database_name()} to {file}. "
            "It holds everyone's data and the secret key, so keep it private."
        )
