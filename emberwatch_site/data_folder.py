"""The folder that holds the SQLite file, the secret key and the collected static files."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_dir


def data_folder() -> Path:
    folder = Path(os.environ.get("EMBERWATCH_DATA_DIR") or user_data_dir("emberwatch", appauthor=False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Read the secret key, creating it on first use.

    Linking a finished file into place lets processes that start together agree on one key.
    """
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
