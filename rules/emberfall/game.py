"""Emberfall as a `Game`, for the ledger."""

from rules.emberfall.party import Party
from rules.engine import Game

EMBERFALL = Game(
    name="emberfall", format=1, state=Party, package="rules.emberfall.actions", balance=lambda party: party.xp
)
