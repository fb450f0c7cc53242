"""Reading a ledger back: what is still in force, and the state at any line."""

from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate

from ledger.models import START, UNDO, Ledger, line_content
from rules.engine import Change, Game, State
from rules.values import Refused


def undone(ledger: Ledger, until: int | None = None) -> set[int]:
    """The numbers of the lines that have been undone."""
    undos = ledger.entries.filter(kind=UNDO, number__lte=until or ledger.length).values_list("undoes", flat=True)
    return {number for numbers in undos for number in numbers}


def _in_force(
    game: Game[State], ledger: Ledger, until: int | None = None, without: Collection[int] = ()
) -> tuple[State, Iterator[tuple[int, Change[State]]]]:
    skipped = undone(ledger, until) | set(without)
    lines = ledger.entries.filter(number__lte=until or ledger.length).exclude(kind=UNDO)
    (_, _, start), *rest = lines.values_list("number", "kind", "change")
    changes = (
        (number, game.read_change(line_content(game.name, kind, change)))
        for number, kind, change in rest
        if number not in skipped
    )
    return game.state.model_validate(line_content(game.name, START, start)), changes


def replay(
    game: Game[State], ledger: Ledger, *, until: int | None = None, without: Collection[int] = ()
) -> tuple[State, list[int]]:
    """Replay a ledger up to line `until`. Returns the state, and the lines left out because they no longer stand."""
    return game.replay(*_in_force(game, ledger, until, without))


def states(game: Game[State], ledger: Ledger) -> Iterator[State]:
    """Yield the first state, and then the state after each line in force."""
    start, changes = _in_force(game, ledger)
    return accumulate((change for _, change in changes), game.apply, initial=start)


def state_at(game: Game[State], ledger: Ledger, number: int) -> State:
    return replay(game, ledger, until=number)[0]


def faults(game: Game[State], ledger: Ledger) -> Iterable[str]:
    """Describe each way in which a ledger's lines and its stored state disagree."""
    lines = list(ledger.entries.filter(number__lte=ledger.length).values_list("number", "xp"))
    if [number for number, _ in lines] != list(range(1, ledger.length + 1)):
        yield f"its lines are not numbered 1 to {ledger.length}"
        return
    try:
        stored = ledger.read(game.state)
        replayed, fallen = replay(game, ledger)
    except (ValueError, Refused) as error:
        yield f"it cannot be read: {str(error).rstrip('.')}"
        return
    if fallen:
        yield f"line {fallen[0]} does not follow from the lines before it"
    if differing := [field for field, value in replayed if value != getattr(stored, field)]:
        yield f"its lines do not give the stored {', '.join(differing)}"
    if sum(xp for _, xp in lines) != game.balance(stored):
        yield "its lines do not sum to its balance"
