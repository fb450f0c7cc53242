"""Campaigns, their members and their Discord channels."""

import common  # noqa: F401 (keeps this package's released paths importable)
