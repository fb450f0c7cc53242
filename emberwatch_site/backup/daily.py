"""The backups that a server on SQLite takes by itself."""

from django.conf import settings
from django.db import connection
from django.utils import timezone

from emberwatch_site.backup.writing import write_backup


def back_up_once_a_day() -> None:
    """Write today's backup unless there is one, and keep only the latest few."""
    if connection.vendor != "sqlite" or not settings.DAILY_BACKUPS:
        return
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    todays = folder / f"daily-{timezone.localdate()}.zip"
    if not todays.exists():
        write_backup(todays)
    for old in sorted(folder.glob("daily-????-??-??.zip"))[: -settings.DAILY_BACKUPS]:
        old.unlink()
