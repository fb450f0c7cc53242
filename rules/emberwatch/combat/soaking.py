"""Preparing to Soak a hit: the boxes to suggest, the dice that the target's choices give, and the odds."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from rules.emberwatch.combat.conditions import severity
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.hits import (
    COVER,
    DEFENDING_DICE_PER_BOX,
    MAX_SOAK_DICE,
    Blow,
    Guard,
    Hit,
    check_alive,
    throw_dice,
)
from rules.emberwatch.dice.odds import sum_odds
from rules.emberwatch.dice.pools import SIDES
from rules.emberwatch.figures import Figure
from rules.emberwatch.house_rules import DEFAULT_RULES, HouseRules
from rules.emberwatch.talents.effects import drawn_on
from rules.values import Dice, Refusal
from rules.words import counted


# It has no branches, so that the forecast can give it arrays that hold thousands of hits.
def boxes_to_stop(amount: Any, vulnerable: Any, infected: Any, points: Any, free_dice: Any, per_box: Any) -> Any:
    """Count the Soak boxes needed to stop a hit on an average roll, on top of `points` and `free_dice`.

    The count is below 0 if those alone are more than enough.
    """
    twice_a_die = SIDES + 1
    twice_to_soak = (2 * amount + twice_a_die * vulnerable) * (1 + infected) - 2 * points - twice_a_die * free_dice
    return -(-twice_to_soak // (twice_a_die * per_box))


@dataclass(frozen=True)
class PreparedSoak:
    """A hit and the choices made against it, before any die is rolled."""

    blow: Blow
    guard: Guard
    soak_dice: Figure
    vulnerable_dice: int
    # Resistance below zero, which the attacker's pool gains as dice.
    attacker_dice: int

    def roll(self, dice: Dice) -> Blow | Refusal:
        vulnerable = throw_dice(self.vulnerable_dice, self.guard.vulnerable_roll, dice, "Vulnerable")
        if isinstance(vulnerable, Refusal):
            return vulnerable
        soak = throw_dice(self.soak_dice.total, self.guard.soak_roll, dice, "Soak")
        return soak if isinstance(soak, Refusal) else self.blow.but(vulnerable=vulnerable, soak=soak)


def is_defending(creature: Creature, hit: Hit, guard: Guard | None = None) -> bool:
    """Whether the target counts as Defending against this hit, which doubles the dice of its boxes.

    The guard's choice decides, or else whether the target was Defending when the hit landed.
    """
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


def prepare_soak(creature: Creature, hit: Hit, guard: Guard, rules: HouseRules) -> PreparedSoak | Refusal:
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
    resisting = creature.resistances_that_hold(hit.damage_type, guard.situations)
    resistance = Figure().with_bonuses(resisting).total
    flat = max(0, resistance)
    if rules.resistance == "dice":
        dice, flat = dice.plus("Resistance", flat), 0
    if dice.total > MAX_SOAK_DICE:
        return Refusal("too_many_dice", f"That is {dice.total} Soak dice, and one hit can have {MAX_SOAK_DICE}.")
    infected, immune = bool(creature.has("infected")), creature.immune_to(hit.damage_type)
    if immune:
        return PreparedSoak(Blow(hit=hit, immune=True), Guard(), Figure(), 0, 0)
    blow = Blow(
        hit=hit,
        boxes=guard.boxes,
        makeup=dice.arithmetic,
        resistance=flat,
        infected=infected,
        talents=drawn_on(resisting),
    )
    return PreparedSoak(blow, guard, dice, severity(creature.conditions, "vulnerable"), max(0, -resistance))


class Outlook(NamedTuple):
    expected_loss: Fraction
    unhurt: Fraction
    # The chance of being at 0 HP or less afterwards.
    down: Fraction
    dead: Fraction
    # The chance that only a Talent's use keeps it up, at 1 HP.
    saved: Fraction = Fraction(0)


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
    if creature.stays_up and creature.status == "up":
        return Outlook(mean, 1 - at_least(1), Fraction(0), Fraction(0), saved=at_least(current))
    return Outlook(mean, 1 - at_least(1), at_least(current), at_least(current + creature.full_hp.total))
