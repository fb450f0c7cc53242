"""Spells and Legend skills, both made of the same typed parts."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.emberfall.d20 import dice_text
from rules.emberfall.definitions import STARTER, TIERS, Die, Key, Recharge, TierKey, rows_of
from rules.values import Line, Name, Value, Whole

PartKind = Literal["strike", "resisted", "heal", "edge", "burden", "guard", "draw", "mark"]
Caster = Literal["spellbinder", "oracle", "hunter"]
MAX_PARTS = 4


class Part(Value):
    """One thing that a power does. A foe that escapes a strike or resisted part escapes the later parts too."""

    kind: PartKind
    # Every foe or every ally, in place of one.
    everyone: bool = False
    dice: Annotated[Whole, Field(ge=0, le=12)] = 0
    die: Die = 6
    bonus: Annotated[Whole, Field(ge=0, le=50)] = 0
    add_stat: bool = False
    # How long it lasts, counting the round in which it is used.
    rounds: Annotated[Whole, Field(ge=1, le=10)] = 1

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.kind in ("strike", "heal") and not self.has_amount:
            raise ValueError(f"a {self.kind} part needs dice or a bonus")
        if self.kind == "guard" and not self.bonus:
            raise ValueError("a Guard part needs a bonus")
        return self

    @property
    def has_amount(self) -> bool:
        return bool(self.dice or self.bonus or self.add_stat)

    @property
    def at_foes(self) -> bool:
        return self.kind in ("strike", "resisted", "burden", "mark")

    def flat(self, stat: int) -> int:
        return self.bonus + stat * self.add_stat

    def brief(self, stat: int, ally: str) -> str:
        amount = dice_text(self.dice, self.die, self.flat(stat)) if self.has_amount else ""
        whom = "all" if self.everyone else ally
        harm = f"{amount} to all" if amount and self.everyone else amount
        return {
            "heal": f"heals {whom} {amount}",
            "edge": f"Edge for {whom}",
            "burden": "Burden",
            "guard": f"+{self.bonus} Guard for {whom}",
            "draw": "draws blows",
            "mark": "marks the foe",
        }.get(self.kind, harm)

    @property
    def summary(self) -> str:
        who = f"{'every' if self.everyone else 'one'} {'foe' if self.at_foes else 'ally'}"
        dice = dice_text(self.dice, self.die, self.bonus) if self.dice or self.bonus else ""
        amount = " + ".join(filter(None, [dice, "Stat" * self.add_stat]))
        lasting = f"for {self.rounds} round{'s' * (self.rounds > 1)}"
        return {
            "strike": f"Strikes {who} for {amount}",
            "resisted": f"{who.capitalize()} must resist" + (f" or take {amount}" if amount else ""),
            "heal": f"Heals {who} by {amount}",
            "edge": f"Edge for {who} {lasting}",
            "burden": f"Burden on {who} {lasting}",
            "guard": f"+{self.bonus} Guard for {who} {lasting}",
            "draw": f"All Strikes come to you, at half damage, {lasting}",
            "mark": f"The party has Edge against {who} {lasting}",
        }[self.kind]


class Power(Value):
    # The key is left out when a new entry is being written.
    key: Key | None = None
    name: Name
    note: Line = ""
    parts: Annotated[tuple[Part, ...], Field(min_length=1, max_length=MAX_PARTS)]

    @property
    def summary(self) -> str:
        return ". ".join(part.summary for part in self.parts) + "."

    @property
    def heals(self) -> bool:
        return any(part.kind == "heal" for part in self.parts)

    def brief(self, stat: int, ally: str) -> str:
        """Describe the power in a few words for a button, with its user's Stat worked in."""
        return ", ".join(filter(None, (part.brief(stat, ally) for part in self.parts)))


class Spell(Power):
    tier: TierKey
    casters: Annotated[tuple[Caster, ...], Field(min_length=1, max_length=3)]

    @property
    def energy(self) -> int:
        return TIERS[self.tier].energy


class Skill(Power):
    recharge: Recharge


STARTER_SPELLS = rows_of(Spell, STARTER["spells"])
STARTER_SKILLS = rows_of(Skill, STARTER["skills"])
