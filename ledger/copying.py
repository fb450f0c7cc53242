"""Copies a ledger row by row. It is already known to add up, so nothing is replayed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from pydantic_core import from_json, to_json

from ledger import batches
from ledger.models import Checkpoint, Ledger, LedgerEntry
from ledger.portable import FiledLine
from rules.values import refuse

READ_AT_ONCE = 500


def saving_copy(original: Ledger, masked: Callable[[Any], Any]) -> AbstractContextManager[Ledger]:
    """Save a copy in which each state and Change has been through `masked`. See `batches.saving`."""

    def masked_text(text: str) -> str:
        return to_json(masked(from_json(text))).decode()

    def entries() -> Iterator[LedgerEntry]:
        lines = original.entries.filter(number__lte=original.length).values("balance", *FiledLine.model_fields)
        for before in range(0, original.length, READ_AT_ONCE):
            batch = lines.filter(number__gt=before, number__lte=before + READ_AT_ONCE)
            if len(batch) < min(READ_AT_ONCE, original.length - before):
                refuse("deleted", "The original was deleted while it was being copied, so no copy was made.")
            for line in batch:
                yield LedgerEntry(**line | {"change": masked(line["change"])})

    kept = list(original.checkpoints.filter(number__lte=original.length).values_list("number", "format", "state"))
    # An undo since the original was loaded has replaced them with states that the copy's lines do not give.
    if not Ledger.objects.filter(pk=original.pk, length=original.length).exists():
        kept = []
    checkpoints = (Checkpoint(number=number, format=format, state=masked_text(text)) for number, format, text in kept)
    copy = Ledger(game=original.game, format=original.format, state=masked_text(original.state), length=original.length)
    return batches.saving(copy, entries(), checkpoints)
