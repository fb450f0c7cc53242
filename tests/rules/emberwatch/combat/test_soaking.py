import pytest

from rules.emberwatch.actions.conditions import ConditionOrder
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.hits import Hit
from rules.emberwatch.combat.soaking import boxes_against
from rules.emberwatch.combat.stat_blocks import StatBlock
from tests.fixtures.encounters import WIGHT

BLOCK = StatBlock.model_validate(WIGHT)


def enemy(name, **fields):
    return Enemy(id=name, name=name, block=BLOCK, **fields)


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
