"""A long ledger is saved, copied and erased a batch at a time, and is whole or gone in the end."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import OperationalError, transaction
from django.utils import timezone

from accounts.models import FormReceipt
from characters import collection
from characters.access import seat_at
from ledger import batches, checkpoints, copying
from ledger.history import faults
from ledger.models import Ledger, LedgerEntry
from rules.emberwatch.game import EMBERWATCH
from rules.values import Refused
from sheets.exports.file import duplicate
from tests.fixtures.cast import do


@pytest.fixture
def veteran(monkeypatch, ann, brin):
    for module, name in [(batches, "BATCH"), (batches, "ERASED_AT_ONCE"), (copying, "READ_AT_ONCE")]:
        monkeypatch.setattr(module, name, 3)
    monkeypatch.setattr(checkpoints, "EVERY", 4)
    for _ in range(9):
        do(ann, brin, type="award_xp", amount=1)
    do(ann, brin, type="undo", entry=3)
    return brin


def test_a_copy_has_every_line_and_can_be_undone_from_its_checkpoints(ann, veteran):
    copy = duplicate(ann, veteran.pk)
    assert sorted(copy.ledger.checkpoints.values_list("number", flat=True)) == [4, 8, 12]
    do(ann, copy, type="undo", entry=10)
    seat = seat_at(ann, copy.pk)
    assert (seat.ledger.length, seat.state.xp_earned, list(faults(EMBERWATCH, seat.ledger))) == (13, 7, [])


def test_a_players_copy_holds_no_property_that_they_have_not_identified(veteran, ann, gail, campaign):
    ring = {"key": "ring", "name": "Ring", "kind": "magic", "hidden": [{"text": "Cursed"}]}
    do(gail, veteran, type="add_custom_item", custom=ring)
    ledger = Ledger.objects.get(character=duplicate(ann, veteran.pk))
    stored = str([ledger.state, *ledger.entries.values(), *ledger.checkpoints.values()])
    assert ("Ring" in stored, "Cursed" in stored, list(faults(EMBERWATCH, ledger))) == (True, False, [])


def test_an_import_refused_at_the_end_leaves_nothing(settings, api, ann, veteran):
    file = api(ann).get(f"/characters/{veteran.pk}/export").content
    settings.LIMITS = {"characters": 1}
    assert api(ann).post("/characters/import", file).status_code == 422
    assert (Ledger.objects.count(), LedgerEntry.objects.count()) == (1, 11)


def test_a_server_stopped_midway_leaves_no_receipt_and_tidies_up_later(monkeypatch, api, web, ann, veteran):
    file = SimpleUploadedFile("brin.json", api(ann).get(f"/characters/{veteran.pk}/export").content)

    def stop(seconds):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(batches.time, "sleep", stop)
        web(ann).post("/characters/import/", {"file": file, "form_key": "a"})
    call_command("verify")
    call_command("clean_up")
    assert (Ledger.objects.count(), FormReceipt.objects.count()) == (2, 0)
    Ledger.objects.update(changed=timezone.now() - timedelta(days=2))
    call_command("clean_up")
    assert (Ledger.objects.count(), LedgerEntry.objects.count()) == (1, 11)


def test_a_long_ledger_is_erased_after_its_character(django_capture_on_commit_callbacks, ann, veteran):
    collection.delete(ann, veteran.pk)
    with django_capture_on_commit_callbacks(execute=True):
        collection.purge(ann, veteran.pk)
    assert (Ledger.objects.count(), LedgerEntry.objects.count()) == (0, 0)


def test_a_failure_to_erase_the_lines_does_not_fail_the_deletion(monkeypatch, transactional_db, ann, veteran):
    def busy(seconds):
        raise OperationalError("database is locked")

    collection.delete(ann, veteran.pk)
    monkeypatch.setattr(batches.time, "sleep", busy)
    assert collection.purge(ann, veteran.pk) == "Brin Underbough"
    assert list(Ledger.objects.values_list("length", flat=True)) == [0]


def test_no_copy_is_made_of_a_ledger_that_is_erased_meanwhile(monkeypatch, ann, veteran):
    monkeypatch.setattr(batches.time, "sleep", lambda _: LedgerEntry.objects.filter(ledger=veteran.ledger_id).delete())
    with pytest.raises(Refused, match="no copy was made"):
        duplicate(ann, veteran.pk)
    assert (ann.characters.count(), Ledger.objects.count()) == (1, 1)


def test_an_error_after_the_commit_leaves_the_copy_whole(transactional_db, veteran):
    original = Ledger.objects.get()
    with pytest.raises(ZeroDivisionError), copying.saving_copy(original, lambda data: data) as copy:
        transaction.on_commit(lambda: 1 / 0)
    assert LedgerEntry.objects.filter(ledger=copy.pk).count() == 11
