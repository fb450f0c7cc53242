"""Both games as plain Python: no models, requests, clock or randomness."""

from rules import moved
from rules.aliases import Aliases

Aliases(moved.MODULES, moved.NAMES).install()
