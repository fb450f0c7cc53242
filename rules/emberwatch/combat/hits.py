"""Taking a hit, in the order of the rulings, for any Creature."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from rules.emberwatch.combat.acting import check_conscious
from rules.emberwatch.combat.conditions import severity
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.wounds import Boxes, Points
from rules.emberwatch.definitions import DAMAGE_TYPES, DamageTypeKey
from rules.emberwatch.dice.odds import sum_odds
from rules.emberwatch.dice.pools import SIDES, Face, Rolled, roll_sum
from rules.emberwatch.dice.records import Record
from rules.emberwatch.figures import Figure
from rules.emberwatch.house_rules import DEFAULT_RULES, HouseRules
from rules.frozen import frozen
from rules.values import Dice, Line, Refusal, Value, Whole
from rules.words import counted

DODGE_DICE = 2
DEFENDING_DICE_PER_BOX = 2
MAX_SOAK_DICE = 200
# The kinds of cover, by the Soak dice that each adds.
COVER: Mapping[int, str] = frozen({1: "Partial Cover", 2: "Half Cover", 3: "Three-Quarter Cover", 4: "Full Cover"})

DiceTotal = Annotated[Whole, Field(ge=0, le=SIDES * MAX_SOAK_DICE)]


# These two have no branches, so that the forecast can give them arrays that hold thousands of hits.
def soak_counted(total: Any, infected: Any) -> Any:
    """How much of a Soak total counts: half, for one who is Infected."""
    return total // (1 + infected)


def boxes_to_stop(amount: Any, vulnerable: Any, infected: Any, points: Any, free_dice: Any, per_box: Any) -> Any:
    """The boxes that stop a hit on an average roll, beside `points` and `free_dice`. Below 0 if those are plenty."""
    twice_a_die = SIDES + 1
    twice_to_soak = (2 * amount + twice_a_die * vulnerable) * (1 + infected) - 2 * points - twice_a_die * free_dice
    return -(-twice_to_soak // (twice_a_die * per_box))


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
    """Whether the target Dodges, chosen once the Soak dice have fallen."""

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


def _throw(count: int, typed: int | None, dice: Dice, what: str) -> Throw | Refusal:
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
        """Whether something gets through to one who is conscious and has not spent their Reactions on Dodging."""
        return self.loss > 0 and creature.status == "up" and creature.wounds.dodged < reactions

    def dodged(
        self, creature: Creature, dice: Dice, typed: int | None = None, *, anyway: bool = False
    ) -> "Blow | Refusal":
        if not anyway and (refusal := check_conscious(creature, "Dodge")):
            return refusal
        throw = _throw(DODGE_DICE, typed, dice, "Dodge")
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


@dataclass(frozen=True)
class Braced:
    """A hit and the choices made against it, before any die is rolled."""

    blow: Blow
    guard: Guard
    soak_dice: Figure
    vulnerable_dice: int
    # Resistance below zero, which the attacker's pool gains as dice.
    attacker_dice: int

    def roll(self, dice: Dice) -> Blow | Refusal:
        vulnerable = _throw(self.vulnerable_dice, self.guard.vulnerable_roll, dice, "Vulnerable")
        if isinstance(vulnerable, Refusal):
            return vulnerable
        soak = _throw(self.soak_dice.total, self.guard.soak_roll, dice, "Soak")
        return soak if isinstance(soak, Refusal) else self.blow.but(vulnerable=vulnerable, soak=soak)


def check_alive(creature: Creature) -> Refusal | None:
    if creature.wounds.dead:
        return Refusal("dead", f"{creature.name} is dead. Only an undo or the GM can change that.")
    return None


def is_defending(creature: Creature, hit: Hit, guard: Guard | None = None) -> bool:
    """Whether boxes roll double against this hit: as the target says, or else as it stood when the hit landed."""
    said = (guard.defending if guard else None, hit.defending, creature.wounds.defending)
    return next(each for each in said if each is not None)


def boxes_against(creature: Creature, hit: Hit, guard: Guard | None = None, rules: HouseRules = DEFAULT_RULES) -> int:
    """Suggest how many Soak boxes to spend: the fewest that stop the hit on an average roll, or all that are left.

    `guard` holds the target's other choices: Defending, cover and situational Resistances.
    """
    if creature.immune_to(hit.damage_type):
        return 0
    per_box = DEFENDING_DICE_PER_BOX if is_defending(creature, hit, guard) else 1
    resistance = max(0, creature.resistance_to(hit.damage_type, guard.situations if guard else ()).total)
    points, free_dice = (0, resistance) if rules.resistance == "dice" else (resistance, 0)
    free_dice += guard.cover if guard and hit.ranged else 0
    vulnerable, infected = severity(creature.conditions, "vulnerable"), bool(creature.has("infected"))
    wanted: int = boxes_to_stop(hit.amount, vulnerable, infected, points, free_dice, per_box)
    return min(creature.soak.current, MAX_SOAK_DICE // per_box, max(0, wanted))


def brace(creature: Creature, hit: Hit, guard: Guard, rules: HouseRules) -> Braced | Refusal:
    if refusal := check_alive(creature):
        return refusal
    if guard.boxes > (left := creature.soak.current):
        boxes = counted(left, "Soak box", "Soak boxes")
        return Refusal("too_many_boxes", f"{creature.name} has {boxes} left, and cannot commit {guard.boxes}.")
    if guard.cover and not hit.ranged:
        return Refusal("no_cover", "Cover counts only against a ranged attack or spell at a single target.")
    if guard.defending and not hit.defending and creature.status != "up":
        return Refusal("not_conscious", f"{creature.name} is not conscious, and cannot be Defending.")
    dice = Figure().plus("Boxes", guard.boxes)
    if is_defending(creature, hit, guard):
        dice = dice.brought_to(guard.boxes * DEFENDING_DICE_PER_BOX, "Defending")
    dice = dice.plus(COVER.get(guard.cover, ""), guard.cover)
    resistance = creature.resistance_to(hit.damage_type, guard.situations).total
    flat = max(0, resistance)
    if rules.resistance == "dice":
        dice, flat = dice.plus("Resistance", flat), 0
    if dice.total > MAX_SOAK_DICE:
        return Refusal("too_many_dice", f"That is {dice.total} Soak dice, and one hit can have {MAX_SOAK_DICE}.")
    infected, immune = bool(creature.has("infected")), creature.immune_to(hit.damage_type)
    if immune:
        return Braced(Blow(hit=hit, immune=True), Guard(), Figure(), 0, 0)
    blow = Blow(hit=hit, boxes=guard.boxes, makeup=dice.arithmetic, resistance=flat, infected=infected)
    return Braced(blow, guard, dice, severity(creature.conditions, "vulnerable"), max(0, -resistance))


class Outlook(NamedTuple):
    expected_loss: Fraction
    unhurt: Fraction
    # The chance of being at 0 HP or less afterwards.
    down: Fraction
    dead: Fraction


def outlook(creature: Creature, blow: Blow, soak_dice: int = 0, vulnerable_dice: int = 0) -> Outlook:
    """Work out a hit's exact odds, with this many Soak and Vulnerable dice still to be rolled."""
    soak, extra = sum_odds(soak_dice), sum_odds(vulnerable_dice)
    soaked = [(blow.soaked_with(total), ways) for total, ways in enumerate(soak.ways) if ways]
    ways_to_lose: dict[int, int] = {}
    for added, added_ways in enumerate(extra.ways):
        damage = blow.damage + added
        for stopped, ways in soaked if added_ways else ():
            loss = max(0, damage - stopped)
            ways_to_lose[loss] = ways_to_lose.get(loss, 0) + ways * added_ways
    outcomes, current = soak.outcomes * extra.outcomes, creature.hp.current

    def at_least(points: int) -> Fraction:
        return Fraction(sum(ways for loss, ways in ways_to_lose.items() if loss >= points), outcomes)

    mean = Fraction(sum(loss * ways for loss, ways in ways_to_lose.items()), outcomes)
    return Outlook(mean, 1 - at_least(1), at_least(current), at_least(current + creature.full_hp.total))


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
