"""How a character's Instincts have moved, and why."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.emberwatch.actions.overrides import InstinctSet
from rules.emberwatch.actions.picks import InstinctPicked
from rules.emberwatch.actions.shifts import InstinctShifted
from rules.emberwatch.character import Character
from rules.engine import Change
from rules.frozen import frozen

# The `type` and the `kind` of every change that moves an Instinct.
MOVERS = frozen(
    {mover.model_fields["type"].default: mover.kind for mover in (InstinctShifted, InstinctPicked, InstinctSet)}
)


class Move(NamedTuple):
    instincts: dict[str, int]
    # How far each Instinct moved, for those that did.
    by: dict[str, int]
    reason: str


def drift(start: Character, changes: Iterable[Change[Character]]) -> list[Move]:
    """List the Instincts at the start, and after each change."""
    moves, character = [Move(start.instincts, {}, "At the start")], start
    for change in changes:
        before, character = character.instincts, change.apply(character)
        by = {key: value - before[key] for key, value in character.instincts.items() if value != before[key]}
        moves.append(Move(character.instincts, by, _reason(change)))
    return moves


def _reason(change: Change[Character]) -> str:
    if isinstance(change, InstinctShifted):
        return change.why
    return f"Set by the GM: {change.reason}" if isinstance(change, InstinctSet) else "A level’s point"
