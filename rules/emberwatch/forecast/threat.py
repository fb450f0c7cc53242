"""What one round of an enemy's attacks would do to one character."""

from typing import NamedTuple

from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.forecast.fighters import enemy_fighter
from rules.emberwatch.forecast.forecasts import Matchup

ROUNDS_PLAYED = 1000


class Threat(NamedTuple):
    name: str
    hp: int
    hp_lost: float
    soak_spent: float
    down: float


def threats(matchup: Matchup, block: StatBlock) -> list[Threat]:
    """Estimate what each character loses if this enemy spends a round's Actions on them, with its strongest attack."""
    import numpy as np

    from rules.emberwatch.forecast.bodies import Bodies
    from rules.emberwatch.forecast.draws import Draws

    enemy = enemy_fighter(Enemy(id="", name="", block=block), "plain")
    heroes = [each for each in matchup.party if each.is_character and each.hp > 0]
    if not (heroes and enemy.attacks):
        return []
    bodies = Bodies(heroes, ROUNDS_PLAYED, matchup.rules, Draws(0))
    for _ in range(enemy.actions):
        who, fights = np.nonzero(bodies.hp > 0)
        bodies.strike(enemy.attacks[0], bodies.draws.luck(len(who)), 0, who, fights)
    left, spent, down = np.maximum(bodies.hp, 0).mean(axis=1), bodies.boxes_spent.mean(axis=1), bodies.fell.mean(axis=1)
    return [
        Threat(hero.name, hero.hp, float(hero.hp - left[row]), float(spent[row]), float(down[row]))
        for row, hero in enumerate(heroes)
    ]
