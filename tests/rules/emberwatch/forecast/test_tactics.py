"""Single turns played with `table` tactics: healing, Defend and Conditions."""

from dataclasses import replace

import numpy as np
import pytest

from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.forecast.bodies import Bodies
from rules.emberwatch.forecast.draws import Draws
from rules.emberwatch.forecast.fighters import Move, character_fighter, enemy_fighter
from rules.emberwatch.forecast.tactics import Player
from rules.emberwatch.house_rules import DEFAULT_RULES
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import state_of

FIGHTS = 2000
WEB = {"does": "condition", "inflicts": {"key": "immobilized"}}
# Plain dice are summed, so a jab averages 3.5.
JAB, MEND = Move(Pool(dice=1)), Move(Pool(dice=2), helps=True)


def hero(**changes):
    return replace(character_fighter("corra", Sheet(state_of("corra"))), actions=2, attacks=(JAB,), **changes)


def ogre(**changes):
    block = {"name": "Ogre", "hp": 500, "soak": 0, "attacks": [{"name": "Club", "dice": 10, "keep": 7}]}
    return replace(enemy_fighter(Enemy(id="ogre", name="Ogre", block=block)), **changes)


def after_a_turn(*party, foe=None, tactics="table", exposed=True):
    """Everyone's state once the first of the party has had a turn."""
    bodies = Bodies((*party, foe or ogre()), FIGHTS, DEFAULT_RULES, Draws(0))
    player = Player(bodies, 0, slice(0, len(party)), slice(len(party), len(party) + 1), tactics)
    player.take_turn(np.arange(FIGHTS), 1, np.full(FIGHTS, exposed))
    return bodies


def jabs(bodies):
    return pytest.approx((500 - bodies.hp[-1].mean()) / 3.5, abs=0.1)


def test_a_healer_spends_one_action_to_raise_the_fallen():
    bodies = after_a_turn(hero(specials=(MEND,)), hero(hp=-1), exposed=False)
    assert (bodies.hp[1] > 0).all()
    assert jabs(bodies) == 1


@pytest.mark.parametrize("friend", [{}, {"dead": True}])
def test_no_healing_is_spent_on_the_unhurt_or_the_dead(friend):
    assert jabs(after_a_turn(hero(specials=(MEND,)), hero(**friend), exposed=False)) == 2


@pytest.mark.parametrize(
    ("hp", "boxes", "how", "defends"),
    [
        (1, 4, {}, True),
        (400, 4, {}, False),
        (1, 0, {}, False),
        (1, 4, {"exposed": False}, False),
        (1, 4, {"tactics": "plain"}, False),
    ],
)
def test_a_character_gives_up_an_attack_to_defend_only_when_it_may_save_them(hp, boxes, how, defends):
    bodies = after_a_turn(hero(hp=hp, boxes=boxes), **how)
    assert (bodies.defending[0] == defends).all()
    assert jabs(bodies) == 2 - defends


def test_an_immobilized_character_makes_no_attack():
    assert jabs(after_a_turn(hero(conditions=(Condition(key="immobilized"),)), exposed=False)) == 0


@pytest.mark.parametrize(("hp", "hampered"), [(500, True), (5, False)])
def test_a_condition_is_spent_only_on_a_foe_who_will_last(hp, hampered):
    block = {"name": "Spider", "hp": 9, "attacks": [{"name": "Web", "dice": 10, "keep": 7} | WEB]}
    web = enemy_fighter(Enemy(id="spider", name="Spider", block=block)).specials
    bodies = after_a_turn(hero(specials=web), foe=ogre(hp=hp), exposed=False)
    assert np.any(bodies.has("immobilized", 1, np.arange(FIGHTS))) == hampered
