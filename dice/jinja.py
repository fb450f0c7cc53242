"""Filters and globals that show odds, wherever a pool or a purchase is shown."""

from fractions import Fraction

from common.bounds import by_name
from dice.calls import CallOrder
from dice.gains import GainsQuestion
from rules.emberwatch.dice.contests import Opposition
from rules.emberwatch.dice.odds import difficulty_chances, odds, percent
from rules.emberwatch.dice.pools import ADVANTAGES, Pool

# The length of the field for typed faces: room for the largest pool, with separators. The rules check the count.
LONGEST_FACES = 200


def percent_number(chance: Fraction, places: int = 2) -> str:
    """Format a chance as a percentage with no % sign, for a bar's length or for percentage points."""
    return f"{float(100 * chance):.{places}f}"


def tenths(number: Fraction | float) -> str:
    return f"{float(number):.1f}"


def mean(pool: Pool) -> int:
    return round(odds(pool).mean)


def damage_spread(pool: Pool) -> str:
    distribution = odds(pool)
    low, high = distribution.usual
    return f"Average {tenths(distribution.mean)}, usually {low}–{high}"


FILTERS = {
    "damage_spread": damage_spread,
    "difficulty_chances": difficulty_chances,
    "mean": mean,
    "percent_number": percent_number,
    "percent": percent,
    "tenths": tenths,
}
GLOBALS = {
    "LONGEST_FACES": LONGEST_FACES,
    "ADVANTAGE_GRADES": sorted((dice, name) for name, dice in {**ADVANTAGES, "No Advantage": 0}.items()),
    **by_name(CallOrder, GainsQuestion, Opposition),
}
