"""Hits, and the arithmetic from their damage to the HP lost, in the order that the rulings give."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.emberwatch.combat.acting import check_conscious
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.wounds import Boxes, Points
from rules.emberwatch.definitions import DAMAGE_TYPES, DamageTypeKey
from rules.emberwatch.dice.pools import SIDES, Face, Rolled, roll_sum
from rules.emberwatch.dice.records import Record
from rules.emberwatch.figures import Figure
from rules.emberwatch.talents.effects import takes_reaction
from rules.frozen import frozen
from rules.values import Dice, Line, Refusal, Value, Whole
from rules.words import counted

DODGE_DICE = 2
DEFENDING_DICE_PER_BOX = 2
MAX_SOAK_DICE = 200
# The kinds of cover, by the Soak dice that each adds.
COVER: Mapping[int, str] = frozen({1: "Partial Cover", 2: "Half Cover", 3: "Three-Quarter Cover", 4: "Full Cover"})

DiceTotal = Annotated[Whole, Field(ge=0, le=SIDES * MAX_SOAK_DICE)]


# It has no branches, so that the forecast can give it arrays that hold thousands of hits.
def soak_counted(total: Any, infected: Any) -> Any:
    """Return the part of a Soak total that counts: all of it, or half if the target is Infected."""
    return total // (1 + infected)


class Hit(Value):
    amount: Points
    damage_type: DamageTypeKey = "physical"
    source: Line = ""
    # False when it is known not to be a ranged attack or spell at one target, so that cover cannot count.
    ranged: bool = True
    # The id of the logged roll that it came from, if any.
    roll: Line = ""
    # Whether its target was Defending when it landed, which may be long before it is Soaked.
    defending: bool | None = None

    def landing_on(self, target: Creature) -> "Hit":
        return self.but(defending=target.wounds.defending) if self.defending is None else self

    @property
    def text(self) -> str:
        return f"{self.amount} {DAMAGE_TYPES[self.damage_type].name}" + f" from {self.source}" * bool(self.source)


class Guard(Value):
    """The target's choices against a hit. Each `_roll` is a total of real dice; without it they are rolled here."""

    boxes: Boxes = 0
    cover: Annotated[Whole, Field(ge=0, le=len(COVER))] = 0
    # If left out, whether the creature was Defending when the hit landed.
    defending: bool | None = None
    # The `when` of each situational Resistance that holds.
    situations: Annotated[tuple[Line, ...], Field(max_length=20)] = ()
    soak_roll: DiceTotal | None = None
    vulnerable_roll: DiceTotal | None = None


class Reaction(Value):
    """The target's choice of whether to Dodge, made after the Soak dice are rolled."""

    dodge: bool = False
    # The total of real Dodge dice.
    dodge_roll: DiceTotal | None = None


class Throw(Value):
    """A sum of dice. If real dice were rolled, it has a total but no faces."""

    dice: Annotated[Whole, Field(ge=0, le=MAX_SOAK_DICE)] = 0
    total: DiceTotal = 0
    faces: Annotated[tuple[Face, ...], Field(max_length=MAX_SOAK_DICE)] = ()

    @property
    def rolled(self) -> Rolled:
        return Rolled(faces=self.faces)


def throw_dice(count: int, typed: int | None, dice: Dice, what: str) -> Throw | Refusal:
    if typed is None:
        rolled = roll_sum(count, dice)
        return Throw(dice=count, total=rolled.total, faces=rolled.faces)
    if count <= typed <= SIDES * count:
        return Throw(dice=count, total=typed)
    if not count:
        return Refusal("bad_total", f"This hit has no {what} dice, so they cannot total {typed}.")
    some = counted(count, f"{what} die", f"{what} dice")
    return Refusal("bad_total", f"{some} can total {count} to {SIDES * count}, but not {typed}.")


class Blow(Value):
    """A hit whose dice have fallen. All that is left to choose is whether to Dodge."""

    hit: Hit
    boxes: Boxes = 0
    vulnerable: Throw = Throw()
    soak: Throw = Throw()
    makeup: Line = ""
    resistance: Annotated[Whole, Field(ge=0, le=10**6)] = 0
    dodge: Throw = Throw()
    infected: bool = False
    immune: bool = False
    # The hit had waited on the sheet, where it waits again if this is undone.
    waited: bool = False
    # The keys of the Talents whose situational Resistance it drew on.
    talents: Annotated[tuple[Line, ...], Field(max_length=20)] = ()

    @property
    def damage(self) -> int:
        return 0 if self.immune else self.hit.amount + self.vulnerable.total

    def soaked_with(self, more: int) -> int:
        return int(soak_counted(self.soak.total + self.resistance + self.dodge.total + more, self.infected))

    @property
    def steps(self) -> Figure:
        """The arithmetic from the damage down to the HP lost."""
        figure = Figure.of(f"{DAMAGE_TYPES[self.hit.damage_type].name} damage", self.hit.amount)
        if self.immune:
            return figure.brought_to(0, "Immune")
        figure = figure.plus(f"Vulnerable {self.vulnerable.dice}D", self.vulnerable.total)
        figure = figure.plus(f"Soak {self.soak.dice}D", -self.soak.total).plus("Resistance", -self.resistance)
        figure = figure.plus(f"Dodge {self.dodge.dice}D", -self.dodge.total)
        return figure.brought_to(self.damage - self.soaked_with(0), "Infected halves the Soak").at_least(0)

    @property
    def loss(self) -> int:
        return self.steps.total

    @property
    def text(self) -> str:
        spent = f", {counted(self.boxes, 'box', 'boxes')} spent" if self.boxes else ""
        dodge = f", with a Dodge of {self.dodge.total}" if self.dodge.dice else ""
        return f"Hit for {self.hit.text}: {self.loss} HP lost{spent}{dodge}"

    def is_worth_dodging(self, creature: Creature, reactions: int) -> bool:
        """Whether to offer a Dodge: the blow costs HP, and the target is conscious and has a Reaction left."""
        spent = creature.wounds.dodged or takes_reaction(self.talents)
        return self.loss > 0 and creature.status == "up" and spent < reactions

    def dodged(
        self, creature: Creature, dice: Dice, typed: int | None = None, *, anyway: bool = False
    ) -> "Blow | Refusal":
        if not anyway and (refusal := check_conscious(creature, "Dodge")):
            return refusal
        throw = throw_dice(DODGE_DICE, typed, dice, "Dodge")
        return throw if isinstance(throw, Refusal) else self.but(dodge=throw)

    def landed_on(self, creature: Creature) -> Creature:
        after = creature.spending(self.boxes).hurt(self.loss)
        return after.marked(dodged=True) if self.dodge.dice else after

    def records(self, *names: str) -> tuple[Record, ...]:
        """Build the roll log's records for those of "Vulnerable", "Soak" and "Dodge" that the server rolled."""
        throws = {"Vulnerable": self.vulnerable, "Soak": self.soak, "Dodge": self.dodge}
        return tuple(
            Record.of(
                "soak", f"{name} dice, hit for {self.hit.text}", throw.rolled, makeup=self.makeup * (name == "Soak")
            )
            for name, throw in throws.items()
            if throw.faces and name in (names or throws)
        )


def check_alive(creature: Creature) -> Refusal | None:
    if creature.wounds.dead:
        return Refusal("dead", f"{creature.name} is dead. Only an undo or the GM can change that.")
    return None


def hit_from(record: Record, source: str, target: Creature, dice: Dice) -> Hit | None:
    """Make the Hit that a logged attack or spell deals to one target, or None if it does no damage.

    Resistance below 0 adds dice to its pool.
    """
    rolled = record.cast.damage if record.cast else record.attempt.rolled if record.kind == "attack" else None
    if rolled is None:
        return None
    damage_type = record.damage_type or "physical"
    bonus = roll_sum(max(0, -target.resistance_to(damage_type).total), dice)
    total = rolled.but(faces=rolled.faces + bonus.faces).total
    if not total:
        return None
    return Hit(amount=total, damage_type=damage_type, source=source[:200], ranged=record.ranged).landing_on(target)
