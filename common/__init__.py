"""Code that every app shares: refusals, limits, events, page helpers and printing. It imports no app's models."""

from common import moved
from rules.aliases import Aliases

Aliases(moved.MODULES, moved.NAMES).install()
