"""Fits the bestiary to each level, by forecasting it against a typical party."""

from itertools import cycle, islice, pairwise

from rules.emberwatch.book import Book
from rules.emberwatch.combat.bestiary import ROLES, Beast
from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.creation.build import character_from
from rules.emberwatch.creation.ready_made import READY_MADE
from rules.emberwatch.definitions import GROWTH
from rules.emberwatch.forecast.forecasts import Matchup
from rules.emberwatch.growth.levels import rank_price
from rules.emberwatch.magic.casting import Design
from rules.emberwatch.sheet import Sheet

# The ready-made characters of a typical party, and the skill with which each fights.
CAST = (
    ("corra", "melee"),
    ("oriel", "magical"),
    ("tamsin", "ranged"),
    ("brin", "magical"),
    ("pip", "thrown"),
    ("maud", "melee"),
)
TYPICAL_PARTY = tuple(key for key, _ in CAST[:4])
# Levels between these are filled in evenly.
TUNED_LEVELS = (1, 4, 7, 10)
MIDDLE_OF_FAIR = 1.5


def _grown(key: str, weapon_skill: str, level: int) -> Sheet:
    """Build a ready-made character's sheet at a level, with half of their XP spent on Fortitude and their weapon."""
    character, earned = character_from(READY_MADE[key].build, Book()), GROWTH.levels[level - 1]
    ranks, left = dict(character.ranks), earned // 2
    for skill in ("fortitude", weapon_skill) * GROWTH.max_rank:
        if ranks[skill] < GROWTH.max_rank and (price := rank_price(skill, ranks[skill] + 1)) <= left:
            ranks[skill], left = ranks[skill] + 1, left - price
    return Sheet(character.but(ranks=ranks, xp_earned=earned))


def typical_party(level: int, size: int = len(TYPICAL_PARTY)) -> Matchup:
    spells = {
        "oriel": [Design(effects=("blast",), form="burst", size=10, range="close", potency=3)],
        "brin": [Design(effects=("heal",), form="touch", range="touch", potency=3)],
    }
    return Matchup({key: _grown(key, skill, level) for key, skill in islice(cycle(CAST), size)}, spells)


def _fair_power(beast: Beast, party: Matchup, low: float, high: float, fights: int) -> float:
    for _ in range(6):
        power = (low + high) / 2
        squad = Squad(block=beast.with_power(power), count=ROLES[beast.role].fair_count)
        low, high = (power, high) if party.forecast([squad], fights).severity < MIDDLE_OF_FAIR else (low, power)
    return (low + high) / 2


def powers_of(beast: Beast, parties: dict[int, Matchup], fights: int) -> list[float]:
    """Find a creature's power at each level, such that its role's `fair_count` of them make a fair fight.

    `parties` are keyed by the levels in TUNED_LEVELS.
    """
    found, least = {}, 0.4
    for level in TUNED_LEVELS:
        found[level] = _fair_power(beast, parties[level], least, least + 1.4, fights)
        # Every level must be a real step up.
        least = found[level] + 0.09
    powers = [found[1]]
    for low, high in pairwise(TUNED_LEVELS):
        step = (found[high] - found[low]) / (high - low)
        powers += [found[low] + step * (level - low) for level in range(low + 1, high + 1)]
    return [round(power, 2) for power in powers]
