"""Saves and erases long ledgers a batch of rows at a time, so that no other writer waits for more than one batch.

Meanwhile such a ledger has no owner, and a length of 0.
"""

import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import chain, islice

from django.db import transaction
from django.utils import timezone

from accounts.repeats import without_receipt
from ledger.models import Checkpoint, Ledger, LedgerEntry

BATCH = 100
ERASED_AT_ONCE = 500
# SQLite keeps no queue: a waiting writer sleeps and tries again, so the lock must be free most of the time.
PAUSE_PER_SECOND_WRITING = 2
ABANDONED_AFTER = timedelta(days=1)


@contextmanager
def saving(ledger: Ledger, entries: Iterable[LedgerEntry], checkpoints: Iterable[Checkpoint]) -> Iterator[Ledger]:
    """Save a new ledger with its rows. The block runs in a transaction, in which it must give the ledger an owner.

    If the block fails, nothing is left behind. Call it outside any transaction, or the batches spare nobody.
    """
    if ledger.length <= BATCH:
        with transaction.atomic():
            ledger.save()
            _insert(ledger, [*entries, *checkpoints])
            yield ledger
        return
    length, ledger.length = ledger.length, 0
    rows: Iterator[LedgerEntry | Checkpoint] = chain(entries, checkpoints)
    try:
        with without_receipt():
            ledger.save()
            while batch := list(islice(rows, BATCH)):
                with _then_pausing():
                    _insert(ledger, batch)
        with transaction.atomic():
            ledger.length = length
            ledger.save(update_fields=["length"])
            yield ledger
    except Exception:
        # An error can follow the commit, and the ledger then has its owner.
        if Ledger.objects.filter(pk=ledger.pk, length=0).exists():
            with without_receipt():
                _erase_slowly(ledger.pk)
        raise


def erase(ledger_ids: Collection[int]) -> None:
    """Erase ledgers whose owners are deleted in this transaction. The long ones go once it has committed."""
    doomed = Ledger.objects.filter(pk__in=ledger_ids)
    doomed.filter(length__lte=ERASED_AT_ONCE).delete()
    if long_ones := list(doomed.values_list("pk", flat=True)):
        doomed.update(length=0, changed=timezone.now())
        # Not a `partial`: Django logs a failure by the function's name, and would fail again on one with none.
        transaction.on_commit(lambda: _erase_slowly(*long_ones), robust=True)


def erase_abandoned() -> None:
    """Erase the ledgers that a stopped server left half saved or half erased."""
    abandoned = Ledger.objects.filter(length=0, changed__lt=timezone.now() - ABANDONED_AFTER)
    _erase_slowly(*abandoned.values_list("pk", flat=True))


def _insert(ledger: Ledger, rows: list[LedgerEntry | Checkpoint]) -> None:
    for row in rows:
        row.ledger = ledger
    LedgerEntry.objects.bulk_create(row for row in rows if isinstance(row, LedgerEntry))
    Checkpoint.objects.bulk_create(row for row in rows if isinstance(row, Checkpoint))


def _erase_slowly(*ledger_ids: int) -> None:
    for ledger_id in ledger_ids:
        lines = LedgerEntry.objects.filter(ledger=ledger_id)
        while first := lines.values_list("number", flat=True).first():
            with _then_pausing():
                lines.filter(number__lt=first + ERASED_AT_ONCE).delete()
        Ledger.objects.filter(pk=ledger_id).delete()


@contextmanager
def _then_pausing() -> Iterator[None]:
    started = time.monotonic()
    yield
    time.sleep((time.monotonic() - started) * PAUSE_PER_SECOND_WRITING)
