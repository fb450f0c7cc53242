"""Works out what undoing a ledger line would do, and which later lines would fall with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from ledger import checkpoints
from ledger.history import undone
from ledger.models import START, UNDO, Ledger, LedgerEntry, line_content
from rules.engine import ActionOrUndo, Game, State, Undo
from rules.values import Refusal, Refused
from rules.words import counted, joined

MOST_NAMED = 8


@dataclass(frozen=True)
class UndoPlan(Generic[State]):
    entry: LedgerEntry
    # Later lines that would no longer stand.
    dependents: list[LedgerEntry]
    state: State
    warning: str
    # The line that the replay started after, and the states to save as new checkpoints.
    replayed_after: int = 1
    checkpoints: Mapping[int, State] = field(default_factory=dict)

    @property
    def entries(self) -> list[LedgerEntry]:
        return [self.entry, *self.dependents]

    @property
    def label(self) -> str:
        more = f", and {counted(len(self.dependents), 'line')} that rested on it" if self.dependents else ""
        return f"Undid line {self.entry.number}: {self.entry.label}{more}"

    @property
    def objections(self) -> list[Refusal]:
        """List the warnings that the user must confirm before the undo."""
        found = [Refusal("undo_warning", f"{self.warning} Confirm to undo it anyway.")] if self.warning else []
        if self.dependents:
            names = [f"“{entry.label}” (line {entry.number})" for entry in self.dependents[:MOST_NAMED]]
            if unnamed := len(self.dependents) - len(names):
                names.append(f"{unnamed} more")
            message = f"Undoing “{self.entry.label}” also undoes {joined(names)}. Confirm to undo them together."
            found.append(Refusal("has_dependents", message))
        return found


def plan_undo(game: Game[State], ledger: Ledger, number: int) -> UndoPlan[State]:
    entry = ledger.entries.filter(number=number).first()
    if entry is None:
        raise Refused(Refusal("no_such_entry", f"There is no line {number}: the ledger has {ledger.length}."))
    if entry.kind == START:
        raise Refused(Refusal("irreversible", "The first line is the start of the story, and cannot be undone."))
    if entry.kind == UNDO:
        raise Refused(Refusal("irreversible", "An undo cannot be undone. Make the change again instead."))
    taken_back = undone(ledger)
    if number in taken_back:
        raise Refused(Refusal("already_undone", f"“{entry.label}” has already been undone."))
    since, state = checkpoints.latest_before(game, ledger, number)
    state, fallen, passed = _replay_after(game, ledger, since, state, taken_back | {number})
    falling = set(fallen)
    later = ledger.entries.filter(number__range=(fallen[0], fallen[-1])) if fallen else ()
    warning = game.undo_warning(ledger.read(game.state), state)
    plan = UndoPlan(entry, [line for line in later if line.number in falling], state, warning, since, passed)
    for line in plan.entries:
        if reason := line.read_change(game).irreversible:
            rests = "" if line is entry else f"“{line.label}” rests on that line. "
            raise Refused(Refusal("irreversible", rests + reason))
    return plan


class PlannedAhead(Generic[State]):
    """An undo's plan, made before the lock is taken because its replay can be long."""

    def __init__(self, game: Game[State], ledger: Ledger, number: int) -> None:
        self.made_for = (ledger.length, number)
        self.outcome: UndoPlan[State] | Refused
        try:
            self.outcome = plan_undo(game, ledger, number)
        except Refused as refused:
            self.outcome = refused

    def plan_for(self, ledger: Ledger, number: int) -> UndoPlan[State] | None:
        """Return the plan, or None if a line has been written since."""
        if self.made_for != (ledger.length, number):
            return None
        if isinstance(self.outcome, Refused):
            raise self.outcome
        return self.outcome


def plan_ahead(
    game: Game[State], find_ledger: Callable[[], Ledger], actions: Sequence[ActionOrUndo]
) -> PlannedAhead[State] | None:
    """Plan the first of these actions, if it is an undo."""
    first = actions[0]
    return PlannedAhead(game, find_ledger(), first.entry) if isinstance(first, Undo) else None


def _replay_after(
    game: Game[State], ledger: Ledger, since: int, state: State, skipped: set[int]
) -> tuple[State, list[int], dict[int, State]]:
    """Replay the lines after `since`. Returns the state, the lines that fall, and the state at each checkpoint."""
    in_force = set(range(2, since + 1)) - skipped
    lines = ledger.entries.filter(number__range=(since + 1, ledger.length)).values_list("number", "kind", "change")
    fallen, passed = [], {}
    for number, kind, change in lines:
        if kind != UNDO and number not in skipped:
            state, fell = game.replay(
                state, [(number, game.read_change(line_content(game.name, kind, change)))], in_force
            )
            fallen += fell
        if number % checkpoints.EVERY == 0:
            passed[number] = state
    return state, fallen, passed
