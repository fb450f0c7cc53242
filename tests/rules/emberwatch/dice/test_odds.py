import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import icepool
import pytest

from rules.emberwatch.dice.odds import extended, odds, opposed, percent, sum_odds
from rules.emberwatch.dice.pools import MAX_DICE, Pool, roll
from tests.rules.emberwatch.dice.icepool_oracle import icepool_die


def ways_of(distribution):
    return {total: ways for total, ways in enumerate(distribution.ways) if ways}


@pytest.mark.parametrize("dice", range(1, 7))
def test_odds_equal_brute_force(dice):
    falls = Counter(tuple(sorted(faces, reverse=True)) for faces in product(range(1, 7), repeat=dice))
    for keep, savage, halved in product(range(1, 8), (False, True), (False, True)):
        expected = Counter()
        for faces, ways in falls.items():
            sixes = faces.count(6)
            expected[(sum(faces[: keep + sixes]) + 2 * sixes * savage) // (1 + halved)] += ways
        assert ways_of(odds(Pool(dice=dice, keep=keep, savage=savage, halved=halved))) == expected


@pytest.mark.parametrize(
    ("dice", "keep", "savage"),
    [(7, 3, False), (8, 4, True), (10, 2, False), (12, 6, True), (15, 14, False), (20, 5, False), (33, 9, True)],
)
def test_larger_pools_equal_icepool(dice, keep, savage):
    die = icepool_die(dice, keep, savage)
    distribution = odds(Pool(dice=dice, keep=keep, savage=savage))
    assert {total: distribution.exactly(total) for total in ways_of(distribution)} == {
        total: die.probability(total) for total in die.outcomes()
    }
    assert distribution.mean == die.mean()
    assert distribution.deviation == pytest.approx(float(die.variance()) ** 0.5)


@pytest.mark.parametrize("keep", [1, 3, 30, 59, 60])
def test_the_largest_pool_loses_no_outcome(keep):
    distribution = odds(Pool(dice=MAX_DICE, keep=keep))
    assert sum(distribution.ways) == 6**MAX_DICE
    assert (distribution.lowest, distribution.highest, distribution.ways[-1]) == (keep, 360, 1)


def test_plain_sums():
    assert ways_of(sum_odds(0)) == {0: 1}
    assert ways_of(sum_odds(9)) == dict((9 @ icepool.d6).items())
    assert odds(Pool(dice=9)) == sum_odds(9)
    assert sum_odds(2).usual == (4, 10)


@pytest.mark.parametrize(
    ("dice", "keep", "total", "shown"), [(6, 3, 20, "31.0%"), (8, 4, 20, "70.8%"), (3, 3, 12, "37.5%")]
)
def test_known_chances(dice, keep, total, shown):
    assert percent(odds(Pool(dice=dice, keep=keep)).at_least(total), 1) == shown


def test_totals_out_of_reach():
    distribution = odds(Pool(dice=2, keep=3))
    assert [distribution.at_least(total) for total in (-5, 0, 2, 13)] == [1, 1, 1, 0]


@pytest.mark.parametrize("pool", [Pool(dice=6, keep=3), Pool(dice=9, keep=4, savage=True, halved=True)], ids=str)
def test_a_seeded_run_of_the_roller_agrees(pool):
    source, rolls = random.Random(4), 10_000
    totals = Counter(roll(pool, lambda sides: source.randint(1, sides)).total for _ in range(rolls))
    distribution = odds(pool)
    for total in range(distribution.highest + 1):
        seen = sum(count for rolled, count in totals.items() if rolled >= total) / rolls
        # The Kolmogorov-Smirnov bound, which a fair run breaks once in a thousand seeds.
        assert abs(seen - distribution.at_least(total)) < 1.95 / sqrt(rolls)


def test_opposed_rolls_give_ties_to_the_defender():
    one = Pool(dice=1, keep=1)
    assert (opposed(one, one, defending=False), opposed(one, one, defending=True)) == (
        Fraction(15, 36),
        Fraction(21, 36),
    )
    expected = (icepool_die(7, 3) > icepool_die(5, 4)).probability(True)
    assert opposed(Pool(dice=7, keep=3), Pool(dice=5, keep=4), defending=False) == expected


def test_extended_rolls():
    assert extended(Fraction(2, 3), 3) == (Fraction(20, 27), 0, Fraction(7, 27))
    assert extended(Fraction(1, 2), 4) == (Fraction(5, 16), Fraction(6, 16), Fraction(5, 16))
    assert extended(Fraction(1), 2) == (1, 0, 0)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (Fraction(1, 1000), "<1%"), (Fraction(1, 8), "13%"), (Fraction(999, 1000), ">99%"), (1, "100%")],
)
def test_rounding_never_promises_a_certainty(chance, shown):
    assert percent(chance) == shown
