"""Enemies' stat blocks, and their scaling to a party's size and the difficulty."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.emberfall.d20 import dice_text
from rules.emberfall.definitions import (
    MODES,
    NUMBERS,
    STARTER,
    Die,
    Harm,
    Id,
    Key,
    ModeKey,
    Modifier,
    Tally,
    Text,
    rows_of,
)
from rules.values import Line, Name, Value, Whole

MAX_FOES = 12
# Our default: what each companion adds to the damage of a lone or named foe.
LONE_DAMAGE = 1


class Enemy(Value):
    # The key is left out when a new entry is being written.
    key: Key | None = None
    name: Name
    vitality: Annotated[Whole, Field(ge=1, le=2000)]
    guard: Annotated[Whole, Field(ge=1, le=40)]
    strike: Annotated[Whole, Field(ge=-5, le=30)] = 0
    dice: Annotated[Whole, Field(ge=1, le=12)] = 1
    die: Die = 6
    bonus: Annotated[Whole, Field(ge=-10, le=50)] = 0
    harm: Harm = "physical"
    # Added to its rolls against a Spell Difficulty.
    resist: Annotated[Whole, Field(ge=-5, le=30)] = 0
    # Words that Repel the Dead and legendary gear look for, such as "undead".
    kind: Line = ""
    named: bool = False
    xp: Annotated[Whole, Field(ge=0, le=10_000)] = 0
    gold: Annotated[Whole, Field(ge=0, le=100_000)] = 0

    @property
    def damage(self) -> str:
        return dice_text(self.dice, self.die, self.bonus)

    def is_a(self, kind: str) -> bool:
        def spaced(text: str) -> str:
            return f" {' '.join(text.casefold().replace(',', ' ').split())} "

        return bool(kind) and spaced(kind) in spaced(self.kind)


class Foe(Value):
    """One enemy in a fight, with the numbers that scaling and difficulty gave it."""

    id: Id
    name: Text
    enemy: Enemy
    max_vitality: Id
    vitality: Tally
    guard: Modifier
    strike: Modifier
    bonus: Modifier
    fled: bool = False

    @property
    def standing(self) -> bool:
        return self.vitality > 0 and not self.fled

    @property
    def damage(self) -> str:
        return dice_text(self.enemy.dice, self.enemy.die, self.bonus)


def muster(groups: Sequence[tuple[Enemy, int]], party_size: int, mode: ModeKey) -> tuple[Foe, ...]:
    companions = party_size - 1
    guard, strike, damage = MODES[mode].by_size[companions]
    foes: list[Foe] = []
    for enemy, written in groups:
        lone = enemy.named or written == 1
        count = written + (companions > 0 and not lone)
        percent = 100 + companions * (NUMBERS.lone_percent if lone else NUMBERS.group_percent)
        vitality = max(1, enemy.vitality * percent * MODES[mode].percent // 10_000)
        for number in range(1, count + 1):
            foes.append(
                Foe(
                    id=len(foes) + 1,
                    name=f"{enemy.name} {number}" if count > 1 else enemy.name,
                    enemy=enemy,
                    max_vitality=vitality,
                    vitality=vitality,
                    guard=enemy.guard + guard,
                    strike=enemy.strike + strike,
                    bonus=enemy.bonus + damage + companions * lone * LONE_DAMAGE,
                )
            )
    return tuple(foes)


STARTER_ENEMIES = rows_of(Enemy, STARTER["enemies"])
