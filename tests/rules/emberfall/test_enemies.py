"""Sections 13 and 15: scaling and difficulty."""

import pytest

from rules.emberfall.enemies import Enemy, muster

ADDER = Enemy(name="Adder", vitality=18, guard=12, strike=4, bonus=1)


def test_enemy_vitality_18_at_each_difficulty():
    assert [muster([(ADDER, 1)], 1, mode)[0].vitality for mode in ("story", "normal", "hard", "brutal")] == [
        12,
        18,
        22,
        27,
    ]
    assert muster([(ADDER.but(vitality=1), 1)], 1, "story")[0].vitality == 1


@pytest.mark.parametrize(
    ("mode", "size", "changes"),
    [
        ("story", 1, (-2, -1, -2)), ("story", 3, (-2, -1, -2)), ("normal", 2, (0, 0, 0)),
        ("hard", 1, (0, 0, 1)), ("hard", 2, (1, 1, 2)), ("hard", 3, (1, 1, 2)),
        ("brutal", 1, (0, 0, 1)), ("brutal", 2, (1, 1, 2)), ("brutal", 3, (2, 2, 3)),
    ],
)  # fmt: skip
def test_the_difficulty_table(mode, size, changes):
    foe = muster([(ADDER, 2)], size, mode)[0]
    assert (foe.guard - 12, foe.strike - 4, foe.bonus - 1) == changes


@pytest.mark.parametrize(
    ("named", "written", "size", "met"),
    [
        (False, 2, 1, (2, 18, 1)), (False, 2, 2, (3, 19, 1)), (False, 2, 3, (3, 21, 1)),
        (False, 1, 2, (1, 22, 2)), (False, 1, 3, (1, 27, 3)), (True, 2, 3, (2, 27, 3)),
    ],
)  # fmt: skip
def test_scaling_adds_to_a_group_and_toughens_a_lone_or_named_foe(named, written, size, met):
    foes = muster([(ADDER.but(named=named), written)], size, "normal")
    assert (len(foes), foes[0].vitality, foes[0].bonus) == met
