"""A fight as it is stored in the party's state."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.definitions import Id, ModeKey, Tally, Text
from rules.emberfall.enemies import MAX_FOES, Foe
from rules.frozen import frozen
from rules.values import Value

EffectKind = Literal["edge", "guard", "draw", "defend", "fury", "hidden", "disengaged", "burden", "mark"]
ON_FOES = ("burden", "mark")
EFFECT_NAMES = frozen(
    {
        "edge": "Edge",
        "guard": "Guard",
        "draw": "Drawing blows",
        "defend": "Defending",
        "fury": "Fury",
        "hidden": "Hidden",
        "disengaged": "Disengaged",
        "burden": "Burden",
        "mark": "Marked",
    }
)


class Effect(Value):
    kind: EffectKind
    # A foe's id for the kinds in ON_FOES, otherwise a member's.
    on: Id
    source: Text = ""
    amount: Tally = 0
    # Counted down after the enemies act. None lasts until it is spent or the fight ends.
    rounds: Id | None = None

    @property
    def label(self) -> str:
        name = f"+{self.amount} Guard" if self.kind == "guard" else EFFECT_NAMES[self.kind]
        return f"{name}, {self.rounds} round{'s' * (self.rounds > 1)}" if self.rounds else name


class Fight(Value):
    # `number` and `step` say which state a recorded turn follows, so that undoing one takes the later ones along.
    number: Id
    step: Tally = 0
    mode: ModeKey
    members: Annotated[tuple[Id, ...], Field(min_length=1, max_length=3)]
    foes: Annotated[tuple[Foe, ...], Field(min_length=1, max_length=2 * MAX_FOES)]
    escape: bool = True
    dark: bool = False
    round: Id = 1
    # The member whose turn it is.
    turn: Id
    acted: bool = False
    quick_used: bool = False
    effects: Annotated[tuple[Effect, ...], Field(max_length=100)] = ()
    outcome: Literal["won", "lost", "fled"] | None = None

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.standing]

    @property
    def xp(self) -> int:
        return sum(foe.enemy.xp for foe in self.foes)

    @property
    def gold(self) -> int:
        return sum(foe.enemy.gold for foe in self.foes)

    def effect(self, kind: EffectKind, on: int) -> Effect | None:
        return next((effect for effect in self.effects if effect.kind == kind and effect.on == on), None)

    def effects_on(self, on: int, *, foe: bool) -> list[Effect]:
        return [effect for effect in self.effects if effect.on == on and (effect.kind in ON_FOES) == foe]

    def without(self, kind: EffectKind, on: int) -> "Fight":
        return self.but(effects=tuple(effect for effect in self.effects if (effect.kind, effect.on) != (kind, on)))

    def with_effect(self, effect: Effect) -> "Fight":
        """Return the fight with an effect added. Effects of one kind never stack: the newer replaces the older."""
        return self.but(effects=(*self.without(effect.kind, effect.on).effects, effect))

    def with_foe(self, foe: Foe) -> "Fight":
        return self.but(foes=tuple(foe if other.id == foe.id else other for other in self.foes))
