from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from pydantic_core import from_json

from rules.engine import State
from rules.values import Value

START, UNDO = "start", "undo"
STATES_KEPT = 256


@lru_cache(maxsize=STATES_KEPT)
def _parsed(model: type[Value], text: str) -> Any:
    """Parse a stored state, with a cache, since each change is followed by several reads.

    The key is the stored text, so it cannot go stale.
    """
    return model.model_validate_json(text)


@lru_cache(maxsize=STATES_KEPT)
def _name_in(text: str) -> str:
    return str(from_json(text)["name"])


class Ledger(models.Model):
    """A state and the lines that led to it. Only `ledger.writer` and `ledger.portable` write either."""

    game = models.CharField(max_length=20)
    format = models.PositiveSmallIntegerField()
    # JSON, which comes back from either database exactly as it was written.
    state = models.TextField()
    length = models.PositiveIntegerField(default=0)
    changed = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.game} ledger {self.pk}"

    def read(self, model: type[State]) -> State:
        state: State = _parsed(model, self.state)
        return state

    @property
    def name(self) -> str:
        """The name in the state, read without validating the rest, for lists."""
        return _name_in(self.state)


class LedgerEntry(models.Model):
    """One line of a ledger, never changed once written.

    It copies names, so that it reads the same after a user or session is gone.
    """

    ledger = models.ForeignKey(Ledger, on_delete=models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=20)
    label = models.TextField()
    # The first line holds the whole starting state, and an undo holds nothing.
    change = models.JSONField(default=dict)
    undoes = models.JSONField(default=list)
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
