"""The Writer, through which every change to a stored state goes.

It checks permission and the idempotency key, decides, applies, saves the state, appends a line and publishes.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Generic

from django.db import models, transaction
from django.utils import timezone

from accounts.models import User
from common import limits
from common.events import publish
from common.queries import prepared
from ledger import checkpoints
from ledger.models import START, UNDO, Ledger, LedgerEntry
from ledger.undo import PlannedAhead, plan_undo
from rules.engine import Action, ActionOrUndo, Change, Game, State, Undo
from rules.values import Refusal, Refused, Value


@dataclass(frozen=True)
class Author:
    user: User
    by_gm: bool = False
    session_name: str = ""
    # The player whose request the user approved.
    asked_by: str = ""

    @property
    def name(self) -> str:
        name = self.user.display_name
        return f"{self.asked_by[:60]}, approved by {name[:60]}" if self.asked_by else name


@dataclass(frozen=True)
class Receipt:
    label: str
    # The line written. None while the action waits for approval, under the id in `waiting`.
    entry: int | None = None
    waiting: str | None = None
    change: Change[Any] | None = None
    # The idempotency key had been seen, so nothing was done.
    repeated: bool = False


class Writer(ABC, Generic[State]):
    """Writes actions to one ledger. Each game's subclass says who may do what, and what follows from a line.

    Make one after `lock`, so that what it knows cannot go stale.
    """

    ahead: PlannedAhead[State] | None = None

    def __init__(self, game: Game[State], ledger: Ledger, state: State, author: Author, topics: Sequence[str]) -> None:
        self.game, self.ledger, self.state, self.author, self.topics = game, ledger, state, author, topics

    @abstractmethod
    def admit(self, action: ActionOrUndo) -> None:
        """Raises unless this author may take the action."""

    @abstractmethod
    def decide(self, action: Action[State, Any]) -> Change[State] | Refusal: ...

    def admit_undo(self, entries: Sequence[LedgerEntry]) -> None:
        """Raises unless this author may take back all of these lines."""
        return

    def hold(self, action: Action[State, Any], change: Change[State], key: str) -> Receipt | None:
        """Set an action aside for approval and return its receipt, or return None to have it written now."""
        return None

    def recall(self, key: str) -> Receipt | None:
        """Return the receipt of an action that `hold` set aside under this idempotency key, or None."""
        return None

    def written(self, before: State, entry: LedgerEntry, change: Change[State] | None) -> None:
        """Carry out a line's side effects. It runs in the transaction, with `self.state` already the new state."""
        return

    def about(self, before: State, receipt: Receipt) -> str:
        """Return the subject of the live event for a write, or "" if anything may have changed. See `publish`."""
        return ""

    def write(self, actions: Sequence[ActionOrUndo], key: str = "", promise: str = "") -> Receipt:
        """Takes the actions in order, within the caller's transaction, and gives the receipt of the last.

        Given the `promise` of the button that was pressed, the last is refused unless its Change still keeps it.
        """
        if not transaction.get_connection().in_atomic_block:
            raise transaction.TransactionManagementError("A ledger is written inside a transaction, after `lock`.")
        for action in actions:
            self.admit(action)
        if key:
            key = key_digest(self.author.user, key)
            if earlier := self._earlier(key):
                return replace(earlier, repeated=True)
        limits.LEDGER_LINES.check(self.ledger.length, len(actions))
        before = self.state
        for action in actions[:-1]:
            self._take(action, "")
        receipt = self._take(actions[-1], key, promise)
        publish(*self.topics, about=self.about(before, receipt))
        return receipt

    def _earlier(self, key: str) -> Receipt | None:
        return next((Receipt(*line) for line in _lines_with_key(self.ledger.pk, key)), None) or self.recall(key)

    def _take(self, action: ActionOrUndo, key: str, promise: str = "") -> Receipt:
        if isinstance(action, Undo):
            plan = self.ahead.plan_for(self.ledger, action.entry) if self.ahead else None
            plan = plan or plan_undo(self.game, self.ledger, action.entry)
            self.admit_undo(plan.entries)
            unseen = action.seen is not None and plan.entries[-1].number > action.seen
            if plan.objections and (unseen or not action.cascade):
                raise Refused(*plan.objections)
            numbers = [entry.number for entry in plan.entries]
            checkpoints.replace(self.ledger, plan.replayed_after, plan.checkpoints)
            return self._record(plan.state, None, kind=UNDO, label=plan.label, undoes=numbers, key=key)
        change = self.decide(action)
        if isinstance(change, Refusal):
            raise Refused(change)
        if promise and promise != change.promise:
            raise Refused(
                Refusal("stale", f"That page was out of date, so nothing was done. It is now {change.promise}.")
            )
        if held := self.hold(action, change, key):
            return held
        return self._record(self.game.apply(self.state, change), change, kind=change.kind, label=change.label, key=key)

    def _record(self, state: State, made: Change[State] | None, /, **fields: Any) -> Receipt:
        ledger, before = self.ledger, self.state
        # A state that would not read back must never be stored, whatever action led to it.
        self.state = ledger.advance(state)
        ledger.length, ledger.changed = ledger.length + 1, timezone.now()
        ledger.save(update_fields=["state", "format", "length", "changed"])
        balance = self.game.balance(state)
        moved = balance - self.game.balance(before)
        entry = _append(ledger, self.author, made, xp=moved, balance=balance, **fields)
        if entry.number % checkpoints.EVERY == 0:
            checkpoints.keep(ledger, {entry.number: state})
        self.written(before, entry, made)
        return Receipt(entry.label, entry.number, change=made)


def lock(rows: "models.QuerySet[Any]") -> None:
    """Lock these rows until the transaction ends. On SQLite it does nothing: the transaction holds the write lock."""
    if transaction.get_connection().features.has_select_for_update:
        list(_locking(rows))


def lock_to_delete(rows: "models.QuerySet[Any]") -> None:
    """Lock rows that are about to be deleted, also holding back any new row that would point at them.

    Such a row would make the deletion fail.
    """
    if transaction.get_connection().features.has_select_for_update:
        list(rows.select_for_update().order_by("pk").values_list("pk"))


def prepared_lock(find: Callable[[str], "models.QuerySet[Any]"]) -> Callable[[str], None]:
    """Return a function that locks the rows `find(key)`, with its SQL built only once."""
    take = prepared(wraps(find)(lambda key: _locking(find(key))))

    def lock_by(key: str) -> None:
        if transaction.get_connection().features.has_select_for_update:
            take(key)

    return lock_by


def _locking(rows: "models.QuerySet[Any]") -> "models.QuerySet[Any, Any]":
    return rows.select_for_update(no_key=True).order_by("pk").values_list("pk")


def start(game: Game[State], state: State, author: Author, label: str) -> Ledger:
    ledger, balance = Ledger(game=game.name, length=1).hold(state), game.balance(state)
    with transaction.atomic(savepoint=False):
        ledger.save()
        _append(ledger, author, state, kind=START, label=label, xp=balance, balance=balance)
    return ledger


def key_digest(user: User, key: str) -> str:
    """Hash an idempotency key for storing, with the user's id, so that one user's key never matches another's."""
    return hashlib.sha256(f"{user.pk}:{key}".encode(errors="replace")).hexdigest()[:32]


@prepared
def _lines_with_key(ledger_id: int, key: str) -> "models.QuerySet[Any, tuple[str, int]]":
    # Both databases use the partial index on keys only when its condition is spelled out.
    lines = LedgerEntry.objects.filter(ledger=ledger_id, key=key).exclude(key="")
    return lines.order_by().values_list("label", "number")


def _append(ledger: Ledger, author: Author, held: Value | None, /, **fields: Any) -> LedgerEntry:
    entry = LedgerEntry(
        ledger=ledger,
        number=ledger.length,
        actor=author.user,
        actor_name=author.name,
        by_gm=author.by_gm,
        session_name=author.session_name,
        **fields,
    )
    if held is not None:
        entry.hold(ledger.game, held)
    entry.save()
    return entry
