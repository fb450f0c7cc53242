"""Checkpoints: states saved every few hundred lines, so that an undo need not replay the whole ledger.

Each is the result of the lines in force up to its number. An undo therefore replaces those from its line on.
"""

from collections.abc import Iterator, Mapping

from ledger.models import START, Checkpoint, Ledger, line_format
from rules import formats
from rules.engine import Game, State
from rules.values import Value

EVERY = 200


def rows(ledger: Ledger, states: Mapping[int, Value]) -> Iterator[Checkpoint]:
    """Yield an unsaved row for each state, under the number of the line that it follows."""
    for number, state in states.items():
        yield Checkpoint(ledger=ledger, number=number, format=_version(ledger), state=state.model_dump_json())


def keep(ledger: Ledger, states: Mapping[int, Value]) -> None:
    Checkpoint.objects.bulk_create(rows(ledger, states))


def replace(ledger: Ledger, since: int, states: Mapping[int, Value]) -> None:
    """Drop the checkpoints after line `since`, and keep these in their place."""
    if ledger.length >= EVERY:
        ledger.checkpoints.filter(number__gt=since).delete()
        keep(ledger, states)


def latest_before(game: Game[State], ledger: Ledger, number: int) -> tuple[int, State]:
    """Return the line number and state of the last checkpoint before line `number`, or else of the first line."""
    usable = ledger.checkpoints.filter(number__lt=number, format=_version(ledger))
    if number > EVERY and (found := usable.order_by("number").last()):
        return found.number, game.state.model_validate_json(found.state)
    return 1, game.state.model_validate(ledger.entries.get(number=1).content(game))


def _version(ledger: Ledger) -> int:
    return formats.version_of(line_format(ledger.game, START))
