"""Weapons, armour, drinks and loot, legendary or plain."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.definitions import Die, Key, StatKey, Tally, load, rows_of
from rules.values import Line, Name, Value, Whole

Slot = Literal["weapon", "armor", "shield"]
SLOTS: tuple[Slot, ...] = ("weapon", "armor", "shield")
Small = Annotated[Whole, Field(ge=0, le=20)]


class Legendary(Value):
    """A legendary item's powers, which work while it is worn or wielded."""

    # Added to Strikes and damage for a weapon, and to Guard for anything else.
    bonus: Small = 0
    bane: Small = 0
    bane_of: Line = ""
    vitality_on_kill: Small = 0
    guard_while_ally_down: Small = 0

    @property
    def powers(self) -> list[str]:
        sentences = [
            (self.bane, f"{self.bane} more damage to {self.bane_of} foes"),
            (self.vitality_on_kill, f"{self.vitality_on_kill} Vitality back for each foe its bearer fells"),
            (self.guard_while_ally_down, f"+{self.guard_while_ally_down} Guard as long as an ally is Down"),
        ]
        return [sentence for amount, sentence in sentences if amount]


class Item(Value):
    key: Key
    name: Name
    kind: Literal["weapon", "armor", "shield", "drink", "service", "goods"]
    price: Tally = 0
    printed: bool = False
    note: Line = ""
    die: Die = 2
    stat: StatKey = "might"
    tags: Annotated[tuple[Line, ...], Field(max_length=5)] = ()
    weight: Literal["light", "medium", "heavy", "shield"] | None = None
    guard: Small = 0
    grace_limit: Small | None = None
    might: Small = 0
    noisy: bool = False
    legendary: Legendary | None = None

    @property
    def weapon_class(self) -> str:
        return next((tag for tag in ("light", "ranged") if tag in self.tags), "heavy")

    @property
    def bonus(self) -> int:
        return self.legendary.bonus if self.legendary else 0

    @property
    def summary(self) -> str:
        facts = []
        if self.kind == "weapon":
            facts = [f"1d{self.die} + {self.stat.title()}", *self.tags]
            if self.bonus:
                facts.append(f"+{self.bonus} to Strikes and damage")
        elif self.weight:
            facts = [f"+{self.guard + self.bonus} Guard"]
            if self.kind == "armor":
                facts.append(self.weight)
            if self.grace_limit is not None:
                facts.append(f"Grace up to {self.grace_limit}" if self.grace_limit else "no Grace")
            if self.might:
                facts.append(f"needs Might {self.might}")
            if self.noisy:
                facts.append("Burden on Stealth")
        if self.legendary:
            facts += self.legendary.powers
        return ", ".join(filter(None, [*facts, self.note]))


class Stack(Value):
    item: Item
    count: Annotated[Whole, Field(ge=1, le=9999)]


GEAR = rows_of(Item, load("gear"))
DRAUGHT, TONIC = GEAR["healing-draught"], GEAR["ember-tonic"]
# Our default: the book has no unarmed Strike.
FISTS = Item(key="fists", name="Fists", kind="weapon")
