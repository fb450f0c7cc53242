"""Numbers that carry their parts, so that a sheet explains itself with no second calculation."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.emberwatch.dice.pools import MAX_DICE, Pool
from rules.emberwatch.modifiers import Bonus


class Part(NamedTuple):
    label: str
    amount: int


class Figure(NamedTuple):
    total: int = 0
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, label: str, amount: int) -> "Figure":
        return cls(amount, (Part(label, amount),))

    def plus(self, label: str, amount: int) -> "Figure":
        return Figure(self.total + amount, (*self.parts, Part(label, amount))) if amount else self

    def brought_to(self, total: int, label: str) -> "Figure":
        return self.plus(label, total - self.total)

    def at_least(self, floor: int) -> "Figure":
        return self if self.total >= floor else self.brought_to(floor, f"Never below {floor}")

    def with_bonuses(self, bonuses: Iterable[Bonus]) -> "Figure":
        figure = self
        # Capped bonuses go last, or the order in which Talents were taken would matter.
        for bonus in sorted(bonuses, key=lambda bonus: (bonus.modifier.cap is not None, bonus.modifier.cap)):
            amount, cap = bonus.modifier.amount, bonus.modifier.cap
            figure = figure.plus(bonus.source, amount if cap is None else min(amount, max(0, cap - figure.total)))
        return figure

    @property
    def arithmetic(self) -> str:
        terms = (f"{'−' if amount < 0 else '+'} {label} {abs(amount)}" for label, amount in self.parts)
        return " ".join(terms).removeprefix("+ ")


@dataclass(frozen=True)
class Recipe:
    """How a pool is made up, and the situational bonuses that may be switched on for it."""

    dice: Figure
    keep: Figure
    toggles: tuple[Bonus, ...] = ()
    savage: bool = False
    # The bonuses that are in the pool.
    counted: tuple[Bonus, ...] = ()

    def with_bonuses(self, bonuses: Iterable[Bonus]) -> "Recipe":
        """Add all of these bonuses, situational or not."""
        bonuses = list(bonuses)
        if not bonuses:
            return self
        return replace(
            self,
            dice=self.dice.with_bonuses(bonus for bonus in bonuses if bonus.modifier.stat.endswith("_dice")),
            keep=self.keep.with_bonuses(bonus for bonus in bonuses if bonus.modifier.stat.endswith("_keep")),
            counted=(*self.counted, *bonuses),
        )

    def offered(self, bonuses: Iterable[Bonus]) -> "Recipe":
        """Return a copy with the always-on bonuses added to the pool, and the situational ones offered as toggles."""
        bonuses = list(bonuses)
        if not bonuses:
            return self
        recipe = self.with_bonuses(bonus for bonus in bonuses if not bonus.modifier.when)
        return replace(recipe, toggles=(*self.toggles, *(bonus for bonus in bonuses if bonus.modifier.when)))

    def plus_dice(self, label: str, amount: int) -> "Recipe":
        return replace(self, dice=self.dice.plus(label, amount))

    def plus_keep(self, label: str, amount: int) -> "Recipe":
        return replace(self, keep=self.keep.plus(label, amount))

    @property
    def dice_rolled(self) -> int:
        return max(1, self.dice.total)

    @property
    def dice_kept(self) -> int:
        return max(1, self.keep.total)

    @property
    def pool(self) -> Pool:
        """The Pool to roll, capped at MAX_DICE so that its odds can be counted.

        Before rolling, pass `dice_rolled` to `check_pool_size`, which refuses a larger pool.
        """
        return Pool(dice=min(self.dice_rolled, MAX_DICE), keep=min(self.dice_kept, MAX_DICE), savage=self.savage)
