"""Rolls for thousands of fights at once. A roll is one look-up in a table made from its exact odds."""

from functools import lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from rules.emberwatch.dice.odds import Distribution, odds, sum_odds
from rules.emberwatch.dice.pools import MAX_DICE, Pool

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A table holds this many equally likely totals, lowest first.
STEPS = 8192
SUMS_AT_A_TIME = 24


def _table(distribution: Distribution) -> NDArray[np.int16]:
    at_most = [ways / distribution.outcomes for ways in accumulate(distribution.ways)]
    return np.searchsorted(at_most, (np.arange(STEPS) + 0.5) / STEPS).astype(np.int16)


@lru_cache(maxsize=256)
def _pool_table(pool: Pool, more_dice: int) -> NDArray[np.int16]:
    return _table(odds(pool.but(dice=min(MAX_DICE, max(1, pool.dice + more_dice)))))


@lru_cache(maxsize=16)
def _sum_tables(rows: int) -> NDArray[np.int16]:
    return np.concatenate([_table(sum_odds(dice)) for dice in range(rows)])


def totals(pool: Pool, luck: Numbers, more_dice: Numbers | int = 0) -> Numbers:
    """The pool's total for each draw of `luck`. One draw can serve several targets, as an area's one roll does."""
    if isinstance(more_dice, int):
        return _pool_table(pool, more_dice)[luck].astype(np.int64)
    rolled = totals(pool, luck)
    for more in np.unique(more_dice[more_dice != 0]):
        these = more_dice == more
        rolled[these] = _pool_table(pool, int(more))[luck[these]]
    return rolled


class Draws:
    """A seeded source of random rolls, drawn an array at a time. The same seed gives the same rolls."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.PCG64(seed)

    def luck(self, count: int) -> Numbers:
        """Draw `count` uniform random numbers below STEPS, to look up in a table of totals."""
        return self._bits.random_raw(count).view(np.int64) & (STEPS - 1)

    def roll(self, pool: Pool, count: int) -> Numbers:
        return totals(pool, self.luck(count))

    def sums(self, dice: Numbers) -> Numbers:
        """Roll one plain sum for each entry of `dice`, with that many dice."""
        rows = (int(dice.max(initial=0)) // SUMS_AT_A_TIME + 1) * SUMS_AT_A_TIME
        return np.asarray(_sum_tables(rows)[dice * STEPS + self.luck(len(dice))], dtype=np.int64)
