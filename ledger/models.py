from functools import lru_cache
from typing import Any, Self, cast

from django.conf import settings
from django.db import models
from django.utils import timezone
from pydantic_core import from_json, to_json

from common.fields import VersionedJSONField
from rules import formats
from rules.engine import Change, Game, State
from rules.values import Value

START, UNDO = "start", "undo"
STATES_KEPT = 256
# Enough for a hundred groups of six characters.
LEDGERS_KEPT = 600


class _Parsed:
    """A cache of one ledger's parsed state, since several reads follow each change.

    The state is kept with the text that it was parsed from, so it cannot go stale.
    """

    latest: tuple[str, Any] = ("", None)


@lru_cache(maxsize=LEDGERS_KEPT)
def _parsed(model: type[Value], ledger_id: int | None) -> _Parsed:
    return _Parsed()


def _read_back(state: State, before: State) -> State:
    """Return `state` as it would be after saving and loading it, or raise if it would not validate.

    The parts that it shares with `before`, which has been loaded already, are kept as they are.
    """
    model = type(state)
    kept = {name: part for name in model.model_fields if (part := getattr(state, name)) is getattr(before, name)}
    changed = state.model_dump(mode="json", exclude=set(kept))
    return model.model_validate(kept | changed).but(**kept)


@lru_cache(maxsize=STATES_KEPT)
def _upgraded(name: str, text: str, version: int) -> str:
    """Upgrade a state's JSON text from `version` to the current one.

    It is cached, because an old state stays as it is stored until its next change.
    """
    return to_json(formats.upgrade(name, from_json(text), version)).decode()


def line_format(game: str, kind: str) -> str:
    """The stored format of a ledger line: the first holds a state, and the rest a Change."""
    return f"{game} state" if kind == START else f"{game} change"


def line_content(game: str, kind: str, stored: Any) -> Any:
    """A line's `change` column, upgraded. An undo holds nothing to upgrade."""
    return stored if kind == UNDO else formats.read(line_format(game, kind), stored)


@lru_cache(maxsize=STATES_KEPT)
def _name_in(text: str) -> str:
    return str(from_json(text)["name"])


class Ledger(models.Model):
    """A state and the lines that led to it. Only the `ledger` package writes either."""

    game = models.CharField(max_length=20)
    # The version of `state`. Each line carries its own.
    format = models.PositiveSmallIntegerField()
    # JSON, which comes back from either database exactly as it was written.
    state = models.TextField()
    # It is 0 while `ledger.batches` saves or erases the ledger.
    length = models.PositiveIntegerField(default=0)
    changed = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.game} ledger {self.pk}"

    def read(self, model: type[State]) -> State:
        parsed, text = _parsed(model, self.pk), self._current_text()
        known, state = parsed.latest
        if known != text:
            state = model.model_validate_json(text)
            parsed.latest = text, state
        return cast(State, state)

    def advance(self, state: State) -> State:
        """Set the ledger's next state, unsaved, and return it as it would be loaded. Raise if it would not load."""
        checked = _read_back(state, self.read(type(state)))
        self.hold(state)
        _parsed(type(state), self.pk).latest = self.state, checked
        return checked

    def hold(self, state: Value) -> Self:
        """Set the ledger's state, in the current format version, without saving it."""
        self.state, self.format = state.model_dump_json(), self._current_version
        return self

    @property
    def name(self) -> str:
        """The name in the state, read without validating the rest, for lists."""
        # One that is too new to open can still be listed.
        return _name_in(self._current_text() if self.format < self._current_version else self.state)

    @property
    def _current_version(self) -> int:
        return formats.version_of(line_format(self.game, START))

    def _current_text(self) -> str:
        if self.format == self._current_version:
            return self.state
        return _upgraded(line_format(self.game, START), self.state, self.format)


class LedgerEntry(models.Model):
    """One line of a ledger, never changed once written.

    It copies names, so that it reads the same after a user or session is gone.
    """

    ledger = models.ForeignKey(Ledger, on_delete=models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=20)
    label = models.TextField()
    # The first line holds the whole starting state, and an undo holds nothing. Read it through `content`.
    change = models.JSONField(default=dict)
    undoes = VersionedJSONField("undo list", default=list)
    # The change to the game's running balance, and the balance after it.
    xp = models.BigIntegerField()
    balance = models.BigIntegerField()

    actor = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    actor_name = models.CharField(max_length=200)
    by_gm = models.BooleanField(default=False)
    session_name = models.CharField(max_length=200, blank=True)
    # A digest of the user and their idempotency key.
    key = models.CharField(max_length=32, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["ledger", "number"], name="one_entry_per_number"),
            models.UniqueConstraint(fields=["ledger", "key"], condition=~models.Q(key=""), name="one_entry_per_key"),
        ]
        indexes = [models.Index(fields=["ledger", "kind", "number"])]

    def __str__(self) -> str:
        return f"{self.number}. {self.label}"

    def hold(self, game: str, value: Value) -> Self:
        """Set the line's starting state or Change, in the current format version, without saving it."""
        self.change = formats.stamp(line_format(game, self.kind), value.model_dump(mode="json"))
        return self

    def content(self, game: Game[Any]) -> Any:
        """The line's JSON in the current version."""
        return line_content(game.name, self.kind, self.change)

    def read_change(self, game: Game[State]) -> Change[State]:
        return game.read_change(self.content(game))


class Checkpoint(models.Model):
    """The state after one line, so that an undo need not replay the lines before it. Losing one costs only time."""

    ledger = models.ForeignKey(Ledger, on_delete=models.CASCADE, related_name="checkpoints", db_index=False)
    number = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField()
    state = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ledger", "number"], name="one_checkpoint_per_number")]

    def __str__(self) -> str:
        return f"ledger {self.ledger_id} after line {self.number}"
