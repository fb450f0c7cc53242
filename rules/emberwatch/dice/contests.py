"""What a roll must beat, and the chance that it will."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.emberwatch.definitions import GROWTH
from rules.emberwatch.dice.odds import SeriesOdds, odds, opposed, series_odds
from rules.emberwatch.dice.pools import Attempt, Keep, Pool, PoolSize, Rolled, SeriesLength, Total, roll
from rules.values import Dice, Refusal, Value


class Stakes(NamedTuple):
    against: str
    chance: Fraction
    # Only for an extended roll.
    series: SeriesOdds | None


class Opposition(Value):
    """What a roll must beat: a Difficulty, or an opponent's pool or total; once, or as the best of several rolls."""

    difficulty: Total | None = None
    opponent_dice: PoolSize | None = None
    opponent_keep: Keep | None = None
    opponent_savage: bool = False
    opposing_total: Total | None = None
    defending: bool = False
    best_of: SeriesLength = 1

    @property
    def opponent(self) -> Pool | None:
        if self.opponent_dice is None:
            return None
        return Pool(dice=self.opponent_dice, keep=self.opponent_keep or GROWTH.base_keep, savage=self.opponent_savage)

    def check(self) -> Refusal | None:
        stated = sum(figure is not None for figure in (self.difficulty, self.opponent_dice, self.opposing_total))
        if stated > 1:
            return Refusal(
                "two_targets", "Give only one thing to beat: a Difficulty, the opponent's dice or the opponent's total."
            )
        if self.best_of > 1 and not stated:
            return Refusal("no_target", "An extended roll needs a Difficulty or an opponent, to count its wins.")
        return None

    def stakes(self, pool: Pool, so_far: Sequence[Attempt] = (), rival: Pool | None = None) -> Stakes | None:
        """Work out the odds of this roll and, given the attempts `so_far`, of its series.

        Later rolls of the series are against the `rival` pool, if there is one.
        """
        if opponent := self.opponent:
            against, chance = str(opponent), opposed(pool, opponent, defending=self.defending)
        elif self.opposing_total is not None:
            needed = self.opposing_total + (not self.defending)
            against, chance = f"a total of {self.opposing_total}", odds(pool).at_least(needed)
        elif self.difficulty is not None:
            against, chance = f"Difficulty {self.difficulty}", odds(pool).at_least(self.difficulty)
        else:
            return None
        if self.best_of == 1:
            return Stakes(against, chance, None)
        later = opposed(pool, rival, defending=self.defending) if rival else chance
        rolled = [Fraction(bool(attempt.succeeded)) for attempt in so_far]
        return Stakes(against, chance, series_odds([*rolled, chance, *[later] * (self.best_of - len(rolled) - 1)]))

    def meet(self, rolled: Rolled, dice: Dice) -> Attempt:
        theirs = roll(self.opponent, dice) if self.opponent else None
        opposing = theirs.total if theirs else self.opposing_total
        return Attempt(
            rolled=rolled, difficulty=self.difficulty, opposing=opposing, opponent=theirs, defending=self.defending
        )
