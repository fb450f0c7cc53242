from fractions import Fraction

import pytest

from rules.emberwatch.dice.contests import Opposition
from rules.emberwatch.dice.pools import Pool, Rolled, roll

ONE_DIE = Pool(dice=1, keep=3)


@pytest.mark.parametrize(
    ("opposition", "chance"),
    [
        (Opposition(difficulty=4), Fraction(3, 6)),
        (Opposition(opposing_total=4), Fraction(2, 6)),
        (Opposition(opposing_total=4, defending=True), Fraction(3, 6)),
        (Opposition(opponent_dice=1), Fraction(15, 36)),
        (Opposition(opponent_dice=1, defending=True), Fraction(21, 36)),
    ],
)
def test_the_chance_with_one_die(opposition, chance):
    assert opposition.stakes(ONE_DIE).chance == chance


def test_an_extended_roll_gives_the_chance_of_the_series():
    assert Opposition(difficulty=5, best_of=3).stakes(ONE_DIE).series == (Fraction(7, 27), 0, Fraction(20, 27))


def test_nothing_to_beat_has_no_chance():
    assert Opposition().stakes(ONE_DIE) is None
    assert Opposition(best_of=3).check().code == "no_target"
    assert Opposition(difficulty=12, opponent_dice=4).check().code == "two_targets"


def test_the_opponent_is_rolled_alongside():
    attempt = Opposition(opponent_dice=4, opponent_keep=3).meet(Rolled(faces=(5, 5, 5)), lambda sides: 5)
    assert (attempt.opposing, attempt.opponent.faces, attempt.succeeded) == (15, (5, 5, 5, 5), False)


def test_the_odds_of_a_series_count_the_rolls_that_it_has_had():
    contest = Opposition(difficulty=5, best_of=3)
    won, lost = (contest.meet(roll(ONE_DIE, lambda sides, face=face: face), None) for face in (5, 1))
    # Each roll is won one time in three.
    chances = [contest.stakes(ONE_DIE, so_far).series.win for so_far in ([won], [lost], [won, lost])]
    assert chances == [Fraction(5, 9), Fraction(1, 9), Fraction(1, 3)]


def test_only_the_first_roll_of_a_contest_meets_the_total_that_was_rolled():
    # No die reaches 7, so both later rolls must be won, each in 21 of 36 cases.
    contest = Opposition(opposing_total=7, defending=True, best_of=3)
    assert contest.stakes(ONE_DIE, rival=ONE_DIE).series.win == Fraction(21, 36) ** 2
