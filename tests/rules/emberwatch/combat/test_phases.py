import pytest

from rules.emberwatch.actions.conditions import ConditionOrder
from rules.emberwatch.combat.encounters import Encounter, Hero
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.hits import Hit
from rules.emberwatch.combat.reference import REFERENCE
from rules.emberwatch.combat.soaking import boxes_against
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


@pytest.mark.parametrize(
    ("amount", "damage_type", "boxes"),
    [(9, "physical", 2), (10, "physical", 3), (2, "physical", 0), (99, "fire", 6), (9, "poison", 0)],
)
def test_the_boxes_suggested_stop_a_hit_on_average(amount, damage_type, boxes):
    assert boxes_against(enemy("wight").creature, Hit(amount=amount, damage_type=damage_type)) == boxes


@pytest.mark.parametrize(("condition", "boxes"), [("vulnerable", 3), ("infected", 5)])
def test_the_boxes_suggested_allow_for_conditions(condition, boxes):
    creature = enemy("wight").creature.under(ConditionOrder(condition=condition).made())
    assert boxes_against(creature, Hit(amount=9)) == boxes


def test_the_reference_has_the_books_figures():
    assert [row.difficulty for row in REFERENCE.costs] == [12, 16, 20, 24, 28, 32, 36, 40]
    assert [row.low for row in REFERENCE.thresholds] == [1, 10, 20, 30, 40, 50]
    assert [band.reach for band in REFERENCE.ranges[2:6]] == ["Up to 30 ft", "31–60 ft", "61–120 ft", "121–200 ft"]
    assert list(REFERENCE.object_resistance["Strong"].values()) == [(16, 21), (20, 25), (24, 29), (28, 33)]
    assert list(REFERENCE.cover.values()) == [1, 2, 3, 4]
