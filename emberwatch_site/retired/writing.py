from collections.abc import Sequence

from ledger.writer import Receipt, Writer
from rules.engine import ActionOrUndo, State


def write(desk: Writer[State], actions: Sequence[ActionOrUndo], key: str = "") -> Receipt:
    """Write actions to a ledger, by calling `Writer.write`."""
    return desk.write(actions, key)
