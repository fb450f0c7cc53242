"""The API route for the exact odds of a pool."""

from typing import Self

from django.http import HttpRequest
from ninja import Query, Router, Schema

from rules.emberwatch.dice.contests import Opposition
from rules.emberwatch.dice.odds import difficulty_chances, odds
from rules.emberwatch.dice.pools import Keep, Pool, PoolSize
from rules.values import Refused

router = Router()


class OddsQuery(Opposition):
    dice: PoolSize
    keep: Keep
    savage: bool = False
    halved: bool = False


class SeriesChances(Schema):
    win: float
    tie: float
    loss: float


class Odds(Schema):
    mean: float
    deviation: float
    usual: tuple[int, int]
    difficulties: dict[str, float]
    chance: float | None
    extended: SeriesChances | None
    at_least: dict[str, float]

    @classmethod
    def of(cls, pool: Pool, opposition: Opposition) -> Self:
        distribution, stakes = odds(pool), opposition.stakes(pool)
        return cls(
            mean=float(distribution.mean),
            deviation=distribution.deviation,
            usual=distribution.usual,
            difficulties={each.name.lower(): float(each.chance) for each in difficulty_chances(pool)},
            chance=float(stakes.chance) if stakes else None,
            extended=SeriesChances(**stakes.series._asdict()) if stakes and stakes.series else None,
            at_least={str(total): float(distribution.at_least(total)) for total in range(1, distribution.highest + 1)},
        )


@router.get("/odds", response=Odds)
def get_odds(request: HttpRequest, query: Query[OddsQuery]) -> Odds:
    """The exact odds of a pool. Give a Difficulty or an opponent for `chance`, and `best_of` for `extended`."""
    if refusal := query.check():
        raise Refused(refusal)
    return Odds.of(Pool(dice=query.dice, keep=query.keep, savage=query.savage, halved=query.halved), query)
