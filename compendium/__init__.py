"""Talents and gear: the book's, the starter set and homebrew, with import and search."""

import common  # noqa: F401 (keeps this package's released paths importable)
