from rules.emberwatch.combat.encounters import Encounter, Hero
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.combat.wounds import Wounds
from tests.fixtures.encounters import WIGHT

BLOCK = StatBlock.model_validate(WIGHT)
HEROES = tuple(Hero(id=name, initiative=n) for name, n in {"low": 9, "tie": 15, "high": 22, "absent": None}.items())


def enemy(name, **fields):
    return Enemy(id=name, name=name, block=BLOCK, **fields)


def order_of(groups, *enemies):
    fight = Encounter(stage="running", round=1, heroes=HEROES, groups=groups, enemies=enemies)
    return [phase.fighters for phase in fight.phases]


def test_players_who_beat_or_tie_the_enemies_go_first():
    assert order_of({1: 15}, enemy("wight")) == [["high", "tie"], ["wight"], ["low", "absent"]]


def test_the_slower_of_two_groups_is_a_fourth_phase():
    order = order_of({1: 12, 2: 18}, enemy("slow"), enemy("quick", group=2))
    assert order == [["high"], ["quick"], ["tie", "low", "absent"], ["slow"]]


def test_an_ally_acts_with_its_summoner_and_the_fallen_hold_up_nobody():
    fallen = enemy("fallen", wounds=Wounds(damage=20))
    order = order_of({1: 15}, fallen, enemy("owl", summoner="high"), enemy("toad", summoner="low"))
    assert order == [["high", "tie", "owl"], ["low", "absent", "toad"]]
