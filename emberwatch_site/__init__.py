"""The roof: settings, URLs, the API root, the command, the server and backups. Nothing imports it."""

import common  # noqa: F401 (keeps this package's released paths importable)
