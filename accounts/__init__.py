"""Users, guests and API tokens."""

import common  # noqa: F401 (keeps this package's released paths importable)
