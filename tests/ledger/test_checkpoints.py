"""An undo starts from a kept state, and comes to what a replay of the whole ledger does."""

import json
import random
from contextlib import suppress

import pytest
from django.db import connection

from characters import approvals
from characters.access import seat_at
from ledger import checkpoints, undo
from ledger.history import faults
from ledger.undo import PlannedAhead, plan_undo
from rules.emberwatch.game import EMBERWATCH
from rules.values import Refused
from sheets.exports.file import export_character, import_character
from tests.fixtures.cast import do


@pytest.fixture(autouse=True)
def close_together(monkeypatch):
    monkeypatch.setattr(checkpoints, "EVERY", 4)


def play(user, character, dice, turns):
    for _ in range(turns):
        length = seat_at(user, character.pk).ledger.length
        action = dice.choice(
            [
                {"type": "award_xp", "amount": dice.randint(1, 9)},
                {"type": "award_xp", "amount": dice.randint(1, 9)},
                {"type": "raise_skill", "skill": dice.choice(["craft", "science", "primacy"])},
                {"type": "undo", "entry": dice.randint(1, length), "cascade": True},
            ]
        )
        with suppress(Refused):
            do(user, character, **action)


@pytest.mark.parametrize("seed", [1, 2])
def test_undos_across_checkpoints_agree_with_a_whole_replay_also_after_an_import(ann, brin, seed):
    dice = random.Random(seed)
    play(ann, brin, dice, 45)
    copy = import_character(ann, json.dumps(export_character(seat_at(ann, brin.pk))).encode()).character
    play(ann, copy, dice, 25)
    for character in (brin, copy):
        ledger = seat_at(ann, character.pk).ledger
        assert ledger.entries.filter(kind="undo").count() >= 3
        assert (list(faults(EMBERWATCH, ledger)), ledger.checkpoints.exists()) == ([], True)


def test_an_undo_replays_only_from_the_checkpoint_before_its_line(ann, brin):
    for _ in range(10):
        do(ann, brin, type="award_xp", amount=1)
    ledger = seat_at(ann, brin.pk).ledger
    assert [plan_undo(EMBERWATCH, ledger, number).replayed_after for number in (4, 5, 8, 11)] == [1, 4, 4, 8]


def test_a_ledger_with_no_checkpoints_gains_them_at_its_first_undo(ann, brin):
    for _ in range(10):
        do(ann, brin, type="award_xp", amount=1)
    brin.ledger.checkpoints.all().delete()
    do(ann, brin, type="undo", entry=11)
    assert sorted(brin.ledger.checkpoints.values_list("number", flat=True)) == [4, 8, 12]


def test_an_undo_planned_before_another_line_was_written_is_planned_again(monkeypatch, ann, brin):
    do(ann, brin, type="award_xp", amount=1)
    stale = PlannedAhead(EMBERWATCH, seat_at(ann, brin.pk).ledger, 2)
    do(ann, brin, type="award_xp", amount=5)
    monkeypatch.setattr("characters.writing.plan_ahead", lambda *_: stale)
    do(ann, brin, type="undo", entry=2)
    assert seat_at(ann, brin.pk).state.xp_earned == 5


def test_an_undo_that_the_gm_is_asked_for_is_replayed_outside_the_lock(monkeypatch, ann, gail, campaign, brin):
    entry = do(gail, brin, type="award_xp", amount=1).receipt.entry
    depths, replay = [], undo._replay_after

    def watched(*arguments):
        depths.append(len(connection.atomic_blocks))
        return replay(*arguments)

    monkeypatch.setattr(undo, "_replay_after", watched)
    approvals.approve(gail, brin.pk, approvals.ask_to_undo(ann, brin.pk, entry).pk)
    assert (depths, seat_at(ann, brin.pk).state.xp_earned) == ([len(connection.atomic_blocks)] * 2, 0)
