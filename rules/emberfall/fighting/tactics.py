"""The plain tactics of a game-played member: heal the low, use a spell that pays, or else strike."""

from fractions import Fraction

from rules.emberfall.d20 import mean
from rules.emberfall.enemies import Foe
from rules.emberfall.fighting import blows
from rules.emberfall.fighting.moves import Aimed, Casting, Drinking, Move, Striking, UsingKnack, UsingSkill
from rules.emberfall.fighting.state import Fight
from rules.emberfall.figures import Figures, worst_off
from rules.emberfall.gear import DRAUGHT
from rules.emberfall.powers import Power

# Our defaults: who counts as low, and the extra damage that a point of Energy must be expected to buy.
LOW = Fraction(1, 3)
DAMAGE_PER_ENERGY = 1


def quick_move(figures: Figures, fight: Fight) -> Move | None:
    if figures.uses_left("rally") and 2 * figures.vitality <= figures.max_vitality.total:
        return UsingKnack(knack="rally")
    long_fight = 2 * sum(foe.vitality for foe in fight.standing) >= figures.max_vitality.total
    if figures.uses_left("fury") and not figures.effect("fury") and long_fight:
        return UsingKnack(knack="fury")
    if figures.has("slip-away") and not figures.effect("hidden"):
        return UsingKnack(knack="hide")
    return None


def main_move(figures: Figures, fight: Fight) -> Move:
    return _healing(figures) or _attack(figures, fight)


def _healing(figures: Figures) -> Move | None:
    patient = worst_off(figures.party)
    if patient.health > LOW:
        return None
    ally = patient.hero.id
    spells = {key: spell for key, spell in figures.spells.items() if spell.heals and spell.energy <= figures.energy}
    if spells:
        return Casting(spell=max(spells, key=lambda key: spells[key].energy), ally=ally)
    for key, skill in figures.skills.items():
        if skill.heals and figures.uses_left(key):
            return UsingSkill(skill=key, ally=ally)
    return Drinking(ally=ally) if figures.party.count(DRAUGHT.key) else None


def _attack(figures: Figures, fight: Fight) -> Move:
    foe = Aimed().foe(figures.party) or fight.foes[0]
    by_weapon = blows.mean_strike_damage(figures, foe)
    worth = {
        key: _mean_damage(figures, spell, foe, fight) - DAMAGE_PER_ENERGY * spell.energy
        for key, spell in figures.spells.items()
        if spell.energy <= figures.energy
    }
    if worth and max(worth.values()) > min(by_weapon, foe.vitality * blows.strike_check(figures, foe).chance):
        return Casting(spell=max(worth, key=worth.__getitem__))
    can_surge = figures.uses_left("surge") > 0 and "one shot" not in figures.weapon.tags
    return Striking(surge=can_surge and sum(each.vitality for each in fight.standing) > 2 * by_weapon)


def _mean_damage(figures: Figures, power: Power, target: Foe, fight: Fight) -> Fraction:
    """Estimate a power's average damage. Damage beyond what a foe has left counts for nothing."""
    expected = Fraction(0)
    for part in power.parts:
        if part.kind in ("strike", "resisted"):
            amount = mean(part.dice, part.die) + part.flat(figures.power_stat)
            for foe in fight.standing if part.everyone else [target]:
                expected += blows.landing_chance(figures, part, foe) * min(amount, Fraction(foe.vitality))
    return expected
