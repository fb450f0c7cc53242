"""Exact odds, by counting the ways in which dice can fall.

A polynomial whose coefficient of x^t counts the ways to total t is held as one big integer, with x a
power of two wide enough that no count overflows into the next. Python then adds and multiplies whole
distributions in C.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from math import comb, sqrt
from typing import NamedTuple

from rules.emberwatch.dice.pools import DIFFICULTIES, SAVAGE_BONUS, SIDES, Pool

# A pool of 60 dice takes about 40 kB with its running sums.
REMEMBERED_POOLS = 512


@dataclass(frozen=True)
class Distribution:
    """The exact distribution of a roll's total: `ways[total]` of the equally likely `outcomes` come to that total."""

    ways: tuple[int, ...]
    outcomes: int

    @cached_property
    def _ways_from(self) -> tuple[int, ...]:
        return tuple(accumulate(reversed(self.ways)))[::-1]

    @property
    def lowest(self) -> int:
        return next(total for total, ways in enumerate(self.ways) if ways)

    @property
    def highest(self) -> int:
        return len(self.ways) - 1

    def ways_at_least(self, total: int) -> int:
        return self._ways_from[max(total, 0)] if total <= self.highest else 0

    def at_least(self, total: int) -> Fraction:
        return Fraction(self.ways_at_least(total), self.outcomes)

    def exactly(self, total: int) -> Fraction:
        return Fraction(self.ways[total] if 0 <= total <= self.highest else 0, self.outcomes)

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in enumerate(self.ways)), self.outcomes)

    @cached_property
    def deviation(self) -> float:
        squares = sum(total * total * ways for total, ways in enumerate(self.ways))
        return sqrt(Fraction(squares, self.outcomes) - self.mean**2)

    @cached_property
    def usual(self) -> tuple[int, int]:
        """The 10th and 90th percentiles: at least four rolls in five land from one to the other."""
        totals = range(self.highest + 1)
        low = max(total for total in totals if 10 * self.ways_at_least(total) >= 9 * self.outcomes)
        high = max(total for total in totals if 10 * self.ways_at_least(total) > self.outcomes)
        return low, high


def odds(pool: Pool) -> Distribution:
    return _count(pool.dice, min(pool.keep or pool.dice, pool.dice), pool.savage, pool.halved)


def sum_odds(count: int) -> Distribution:
    """Return the distribution of dice that are simply summed, as Soak and Vulnerable dice are. `count` may be 0."""
    return _count(count, count, False, False)


@lru_cache(maxsize=REMEMBERED_POOLS)
def _count(dice: int, keep: int, savage: bool, halved: bool) -> Distribution:
    # Each six raises the Keep by one and is kept itself, so a total is all the sixes plus the best `keep` others.
    outcomes = SIDES**dice
    size = outcomes.bit_length() // 8 + 1
    width = 8 * size
    six = SIDES + SAVAGE_BONUS * savage
    if keep == dice:
        packed = sum(1 << width * face for face in (*range(1, SIDES), six)) ** dice
    else:
        runs = [_powers(sum(1 << width * face for face in range(1, top + 1)), keep) for top in range(SIDES)]
        packed = 0
        for sixes in range(dice + 1):
            packed += comb(dice, sixes) * _best_of(dice - sixes, keep, runs, width) << width * six * sixes
    slots = six * dice + 1
    raw = packed.to_bytes(slots * size, "little")
    ways = [int.from_bytes(raw[at : at + size], "little") for at in range(0, len(raw), size)]
    if halved:
        ways = [sum(ways[total : total + 2]) for total in range(0, slots, 2)]
    return Distribution(tuple(ways), outcomes)


def _powers(die: int, most: int) -> list[int]:
    powers = [1]
    for _ in range(most):
        powers.append(powers[-1] * die)
    return powers


def _best_of(dice: int, keep: int, runs: list[list[int]], width: int) -> int:
    """Return the packed distribution of the highest `keep` of `dice` that show no six.

    `runs[top][n]` is the sum of n dice numbered 1 to `top`.
    """
    if dice <= keep:
        return runs[SIDES - 1][dice]
    dropped = dice - keep
    packed = 0
    for cut in range(1, SIDES):  # the face of the lowest kept die
        higher = runs[SIDES - 1 - cut]
        # `rest` counts the ways for the dice not above the cut to have at most `dropped` of them below it.
        rest = cut**dropped
        too_low = (cut - 1) ** (dropped + 1)
        excess = 0
        for above in range(keep - 1, -1, -1):
            rest = cut * rest - comb(dice - above - 1, dropped) * too_low
            excess += comb(dice, above) * rest * higher[above]
        packed += excess << width * cut * keep
    return packed


class Chance(NamedTuple):
    name: str
    difficulty: int
    chance: Fraction


def difficulty_chances(pool: Pool) -> list[Chance]:
    distribution = odds(pool)
    return [Chance(name, target, distribution.at_least(target)) for name, target in DIFFICULTIES.items()]


def opposed(pool: Pool, opponent: Pool, *, defending: bool) -> Fraction:
    """The chance that `pool` wins. Ties go to whoever is defending."""
    mine, theirs = odds(pool), odds(opponent)
    margin = 0 if defending else 1
    winning = sum(ways * mine.ways_at_least(total + margin) for total, ways in enumerate(theirs.ways))
    return Fraction(winning, mine.outcomes * theirs.outcomes)


class SeriesOdds(NamedTuple):
    win: Fraction
    tie: Fraction
    loss: Fraction


def extended(chance: Fraction, length: int) -> SeriesOdds:
    """Return the odds of an extended roll: the best of `length` rolls, each won with this chance."""
    return series_odds([chance] * length)


def series_odds(chances: Sequence[Fraction]) -> SeriesOdds:
    """Return the odds of an extended roll from each roll's chance. One that is already rolled has 0 or 1."""
    length, by_wins = len(chances), [Fraction(1)]
    for chance in chances:
        pairs = zip([*by_wins, Fraction()], [Fraction(), *by_wins], strict=True)
        by_wins = [same * (1 - chance) + one_fewer * chance for same, one_fewer in pairs]
    win = sum(by_wins[length // 2 + 1 :], Fraction())
    tie = Fraction() if length % 2 else by_wins[length // 2]
    return SeriesOdds(win, tie, 1 - win - tie)


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Format a chance as a percentage, never rounded to 0% or 100% unless it is exactly that."""
    steps = 100 * 10**places
    rounded = int(chance * steps + Fraction(1, 2))
    shown = min(max(rounded, 1), steps - 1) if 0 < chance < 1 else rounded
    sign = "<" if shown > rounded else ">" if shown < rounded else ""
    return f"{sign}{shown / 10**places:.{places}f}%"
