"""Every module in tests/fixtures/ is a plugin, so each subject keeps its fixtures in a file of its own."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# One plugin may import another before pytest gets to it.
pytest.register_assert_rewrite("tests.fixtures")
pytest_plugins = [f"tests.fixtures.{path.stem}" for path in sorted(Path(__file__).parent.glob("fixtures/[a-z]*.py"))]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
