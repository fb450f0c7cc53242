"""Rolling for a character or a campaign, the GM's calls for a roll, and the odds pages."""

import common  # noqa: F401 (keeps this package's released paths importable)
