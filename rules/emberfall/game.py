"""Emberfall as a `Game`, for the ledger."""

from rules.emberfall.party import Party
from rules.engine import Game
from rules.formats import version_of

EMBERFALL = Game(
    name="emberfall",
    format=version_of("emberfall state"),
    state=Party,
    package="rules.emberfall.actions",
    balance=lambda party: party.xp,
)
