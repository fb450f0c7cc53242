"""Section 1: the roll, and Edge and Burden."""

from fractions import Fraction
from itertools import product

import pytest

from rules.emberfall.d20 import Check
from rules.emberfall.definitions import DIFFICULTIES
from tests.fixtures.emberfall import party_of, play, said


def test_the_five_difficulties():
    assert dict(DIFFICULTIES) == {"Easy": 8, "Standard": 12, "Hard": 16, "Heroic": 20, "Legendary": 24}


@pytest.mark.parametrize(
    ("subject", "difficulty", "face", "result"),
    [
        ("athletics", 12, 5, "success"),  # Might 4, trained: 5 + 7 meets 12.
        ("athletics", 12, 4, "failure"),
        ("lore", 12, 11, "success"),  # Wits 1, untrained.
        ("might", 12, 7, "failure"),
        ("lore", 24, 20, "triumph"),
        ("athletics", 8, 1, "mishap"),
    ],
)
def test_a_test_meets_or_beats_and_naturals_decide(subject, difficulty, face, result):
    party = play(party_of("hedda"), "test", face, subject=subject, difficulty=difficulty)
    assert party.last_test.roll.result == result


def test_edge_keeps_the_higher_burden_the_lower_and_both_roll_one_die():
    hedda = party_of("hedda")
    assert play(hedda, "test", 1, 15, subject="lore", edge=True).last_test.roll.natural == 15
    assert play(hedda, "test", 20, 3, subject="lore", burden=True).last_test.roll.natural == 3
    assert "cancel" in said(play(hedda, "test", 9, subject="lore", edge=True, burden=True, dark=True))


@pytest.mark.parametrize("needed", [-3, 2, 11, 20, 25])
def test_odds_agree_with_counting_every_pair_of_dice(needed):
    def counted(keep):
        kept = [keep(pair) for pair in product(range(1, 21), repeat=2)]
        return Fraction(sum(face == 20 or (face != 1 and face >= needed) for face in kept), 400)

    assert Check(3, needed + 3).chance == counted(lambda pair: pair[0])
    assert Check(3, needed + 3, edges=("x", "y")).chance == counted(max)
    assert Check(3, needed + 3, burdens=("x",)).chance == counted(min)


def test_edge_moves_the_chance_of_naturals():
    check = Check(0, 12, edges=("x",))
    assert (check.triumph, check.mishap) == (Fraction(39, 400), Fraction(1, 400))
