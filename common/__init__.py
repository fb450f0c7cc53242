"""The floor that every app stands on: refusals, limits, events, page helpers and printing. It knows no model."""

from common import moved
from rules.aliases import Aliases

Aliases(moved.MODULES, moved.NAMES).install()
