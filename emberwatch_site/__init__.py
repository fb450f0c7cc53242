"""The Django project: settings, URLs, the API root, the command, the server and backups. No app imports it."""

import common  # noqa: F401 (keeps this package's released paths importable)
