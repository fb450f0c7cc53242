"""Odds wherever a pool or a purchase is shown."""

from fractions import Fraction
from typing import Any

from django import template

from rules.emberwatch.dice.contests import Stakes
from rules.emberwatch.dice.odds import difficulty_chances, odds, percent
from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.growth import gains
from rules.emberwatch.sheet import Sheet
from rules.values import Refusal

register = template.Library()
register.filter(percent)


@register.filter
def per_cent(chance: Fraction, places: int = 2) -> str:
    """A bare number out of 100: a bar's length, or percentage points."""
    return f"{float(100 * chance):.{places}f}"


@register.filter
def tenths(number: Fraction | float) -> str:
    return f"{float(number):.1f}"


@register.simple_tag
def damage_spread(pool: Pool) -> str:
    distribution = odds(pool)
    low, high = distribution.usual
    return f"Average {tenths(distribution.mean)}, usually {low}–{high}"


@register.inclusion_tag("dice/chances.html")
def chances(pool: Pool, stakes: Stakes | None = None) -> dict[str, Any]:
    """The chance at each of the book's Difficulties, and against whatever else was stated."""
    return {"chances": difficulty_chances(pool), "stakes": stakes}


@register.inclusion_tag("dice/rank_or_keep.html")
def rank_or_keep(sheet: Sheet, target: str, instinct: str = "", difficulty: int = gains.STANDARD) -> dict[str, Any]:
    """The next rank against the next Keep of a Core skill or an Effect, by the chance that each XP buys."""
    both = gains.rank_against_keep(sheet, target, instinct=instinct, difficulty=difficulty)
    pools = [gain.before for gain in both.gains[:1]] + [gain.after for gain in both.gains]
    return {
        "both": both,
        "at": gains.difficulty_name(difficulty),
        "options": [(gain, both.per_xp(gain)) for gain in both.gains],
        "is_a_choice": sum(not gain.locked for gain in both.gains) > 1,
        "refusals": [each for each in (both.rank, both.keep) if isinstance(each, Refusal)],
        "rows": list(zip(*map(difficulty_chances, pools), strict=True)),
    }
