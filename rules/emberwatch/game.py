"""Emberwatch as a `Game`, for the ledger."""

from rules.emberwatch.character import Character
from rules.emberwatch.combat.vitals import settle
from rules.engine import Game
from rules.formats import version_of


def _would_kill(before: Character, after: Character) -> str:
    return f"Undoing this would leave {after.name} dead." if after.wounds.dead and not before.wounds.dead else ""


EMBERWATCH = Game(
    name="emberwatch",
    format=version_of("emberwatch state"),
    state=Character,
    package="rules.emberwatch.actions",
    balance=lambda character: character.xp_unspent,
    settle=settle,
    undo_warning=_would_kill,
)
