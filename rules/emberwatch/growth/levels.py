"""Levels, prices and session awards: the arithmetic of XP."""

from bisect import bisect_right
from decimal import Decimal
from functools import cache
from math import ceil

from rules.emberwatch.definitions import CATEGORIES, GROWTH, SKILLS

# The length of a session, where nothing better is known.
USUAL_HOURS = 3


def level_at(earned: int, further_level_xp: int | None = None) -> int:
    further = max(0, earned - GROWTH.levels[-1]) // further_level_xp if further_level_xp else 0
    return max(1, bisect_right(GROWTH.levels, earned)) + further


def xp_for_level(level: int, further_level_xp: int | None = None) -> int | None:
    """Return the XP needed for a level, or None if the house rules do not have that level."""
    further = level - len(GROWTH.levels)
    if further <= 0:
        return GROWTH.levels[level - 1]
    return GROWTH.levels[-1] + further * further_level_xp if further_level_xp else None


def rank_price(skill: str, rank: int) -> int:
    return rank * CATEGORIES[SKILLS[skill].category].xp_per_rank


@cache
def ranks_price(skill: str, start: int, end: int) -> int:
    return sum(rank_price(skill, rank) for rank in range(start + 1, end + 1))


@cache
def keeps_price(start: int, end: int) -> int:
    return sum(price for keep, price in GROWTH.keep_prices.items() if start < keep <= end)


def session_xp(hours: float | Decimal, bonus: int = 0) -> int:
    return GROWTH.session_xp + GROWTH.xp_per_hour * ceil(hours) + bonus
