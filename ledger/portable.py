"""A ledger's form in an exported file, and the replay that it must pass before it is imported."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from itertools import accumulate
from operator import attrgetter
from typing import Annotated, Any, Generic, NoReturn

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, FailFast, Field, ValidationError, ValidationInfo

from common import limits
from common.files import upgraded_part
from common.problems import refusals_from
from ledger import batches, checkpoints
from ledger.models import START, UNDO, Ledger, LedgerEntry, line_content, line_format
from rules.engine import Game, State
from rules.values import Line, Refusal, Refused, Value, storable


def _in_likely_years(moment: datetime) -> datetime:
    """Validate that a time is from 1970 to 2999. Near either end of the calendar, a change of time zone overflows."""
    if not 1970 <= moment.year < 3000:
        raise ValueError("its year must be from 1970 to 2999")
    return moment


class FiledLine(Value):
    number: int
    created: Annotated[AwareDatetime, AfterValidator(_in_likely_years)]
    kind: Annotated[str, Field(max_length=20), AfterValidator(storable)]
    label: Annotated[str, Field(max_length=20_000), AfterValidator(storable)]
    change: dict[str, Any] = {}
    undoes: Annotated[tuple[int, ...], FailFast()] = ()
    xp: int
    actor_name: Line
    by_gm: bool = False
    session_name: Line = ""


def filed_lines(ledger: Ledger) -> list[FiledLine]:
    return list(_each_line(ledger))


def lines_as_json(ledger: Ledger) -> list[dict[str, Any]]:
    """Return a ledger's lines as plain JSON data, for an exported file.

    They are dumped one by one, since a single call for them all would hold the GIL and stall other requests.
    """
    return [line.model_dump(mode="json") for line in _each_line(ledger)]


def _each_line(ledger: Ledger) -> Iterator[FiledLine]:
    for row in ledger.entries.filter(number__lte=ledger.length).values(*FiledLine.model_fields).iterator():
        yield FiledLine(**row | {"change": line_content(ledger.game, row["kind"], row["change"])})


def line_of(game: Game[Any]) -> BeforeValidator:
    """Marks a file's FiledLine as this game's, so that what it holds is upgraded as the file is read."""

    def upgraded(line: Any, info: ValidationInfo) -> Any:
        if not isinstance(line, dict) or "change" not in line or line.get("kind", UNDO) == UNDO:
            return line
        return line | {"change": upgraded_part(line_format(game.name, line["kind"]), line["change"], info)}

    return BeforeValidator(upgraded)


def _refuse(number: int, fault: str) -> NoReturn:
    raise Refused(Refusal("bad_ledger", f"Line {number} of the file’s ledger {fault}"))


class _Replay(Generic[State]):
    """A replay in progress.

    It keeps the state before each line that is `undone` later, and at each checkpoint. All of them would fill memory.
    """

    def __init__(self, game: Game[State], state: State, undone: set[int]) -> None:
        self.game, self.state, self.undone, self.replayed = game, state, undone, 0
        self.in_force: list[FiledLine] = []
        self.before: dict[int, State] = {}
        self.numbers: set[int] = set()

    def add(self, line: FiledLine) -> None:
        change = self.game.read_change(line.change)
        if not change.follows(self.state, self.numbers):
            _refuse(line.number, f"(“{change.label}”) does not follow from the lines before it.")
        if line.number in self.undone or len(self.in_force) % checkpoints.EVERY == 0:
            self.before[line.number] = self.state
        self.in_force.append(line)
        self.numbers.add(line.number)
        self.state = self.game.apply(self.state, change)

    def undo(self, line: FiledLine) -> None:
        taken_back = set(line.undoes)
        if not taken_back or not taken_back <= self.numbers:
            _refuse(line.number, "undoes a line that is not in force.")
        first = bisect_left(self.in_force, min(taken_back), key=attrgetter("number"))
        later = self.in_force[first:]
        del self.in_force[first:]
        self.replayed += len(later)
        # Each undo replays the lines after the one that it takes back, which a crafted file could make endless.
        if self.replayed > limits.REPLAYED_LINES.most:
            _refuse(line.number, f"is an undo too many. {limits.REPLAYED_LINES.refusal.message}")
        self.state = self.before[min(taken_back)]
        for each in later:
            self.numbers.remove(each.number)
            self.before.pop(each.number, None)
        for each in later:
            if each.number not in taken_back:
                self.add(each)

    def checkpoints(self) -> dict[int, State]:
        """The states to keep, each under the number of the line that it follows."""
        lines = self.in_force[checkpoints.EVERY :: checkpoints.EVERY]
        return {line.number - 1: self.before[line.number] for line in lines}


class CheckedLedger(Generic[State]):
    """A file's ledger, checked by replaying it. Making one raises `Refused`, naming the first line that is wrong."""

    def __init__(self, game: Game[State], lines: Sequence[FiledLine]) -> None:
        if not lines or lines[0].kind != START:
            _refuse(1, "must hold the starting state.")
        limits.LEDGER_LINES.check(0, len(lines))
        self.game, self.lines = game, lines
        balance = 0
        for number, line in enumerate(lines, 1):
            if line.number != number:
                _refuse(number, f"is missing: line {line.number} stands in its place.")
            try:
                self._follow(line)
            except ValidationError as error:
                _refuse(number, f"cannot be read. {refusals_from(error, 'Its change')[0].message}")
            if (moved := game.balance(self._replay.state) - balance) != line.xp:
                _refuse(number, f"does not add up: it records {line.xp:+} and comes to {moved:+}.")
            balance += moved
        self.state = self._readable(self._replay.state)

    def _follow(self, line: FiledLine) -> None:
        if line.number == 1:
            self.start = self.game.state.model_validate(line.change)
            undone = {min(each.undoes) for each in self.lines if each.undoes}
            self._replay = _Replay(self.game, self.start, undone)
        elif line.kind == UNDO:
            self._replay.undo(line)
        else:
            self._replay.add(line)

    def _readable(self, state: State) -> State:
        try:
            return self.game.state.model_validate(state.model_dump(mode="json"))
        except ValidationError as error:
            _refuse(len(self.lines), f"ends in an impossible state. {refusals_from(error)[0].message}")

    def expect(self, claimed: State) -> None:
        """Refuses unless the lines lead to the state that the file says they do."""
        if differing := [field for field, value in self.state if value != getattr(claimed, field)]:
            message = f"The file does not add up: its ledger does not lead to its “{differing[0]}”."
            raise Refused(Refusal("bad_ledger", message))

    def saving(self) -> AbstractContextManager[Ledger]:
        """Save the ledger, for a block that gives it an owner. See `batches.saving`."""
        ledger = Ledger(game=self.game.name, length=len(self.lines)).hold(self.state)
        entries = map(self._entry, self.lines, accumulate(line.xp for line in self.lines))
        return batches.saving(ledger, entries, checkpoints.rows(ledger, self._replay.checkpoints()))

    def _entry(self, line: FiledLine, balance: int) -> LedgerEntry:
        entry = LedgerEntry(balance=balance, **line.model_dump(exclude={"change", "undoes"}))
        if line.number == 1:
            return entry.hold(self.game.name, self.start)
        if line.kind == UNDO:
            entry.undoes = list(line.undoes)
            return entry
        change = self.game.read_change(line.change)
        entry.kind = change.kind
        return entry.hold(self.game.name, change)

    def save(self) -> Ledger:
        with self.saving() as ledger:
            return ledger
