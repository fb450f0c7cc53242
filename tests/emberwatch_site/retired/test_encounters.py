"""A program that runs fights through the released `party.encounters` still can."""

from typing import Literal

import pytest
from django.core.exceptions import PermissionDenied
from party.encounters import board, initiative, orders, roster, rounds, scene

from campaigns.access import member_of
from tests.fixtures.cast import do, sheet
from tests.fixtures.encounters import WIGHT


class Rattle(scene.Order):
    type: Literal["rattle"] = "rattle"
    gm_only = False
    undoable = True
    enemy: str

    def carry_out(self, scene):
        enemy = scene.own_enemy(self.enemy)
        scene.put(enemy, enemy.creature.hurt(3))
        return roster.standing(scene.state.enemy(enemy.id).creature)


def test_released_orders_start_a_fight(campaign, gail, brin, corra):
    for order in (roster.AddEnemy(block=WIGHT), initiative.CallInitiative(preset="ambushed"), rounds.Begin()):
        result = orders.give(gail, campaign.pk, order)
    assert (result.message, result.scene.state.round, result.scene.fight.revision) == ("Round 1 begins.", 1, 3)
    assert [hero.name for hero in board.board_of(result.scene).heroes] == ["Brin Underbough", "Corra Flint"]
    assert campaign.rolls.count() == 3


def test_an_order_of_the_programs_own_is_checked_stored_and_undone(fight, campaign, gail, ann):
    rattle = Rattle(enemy=fight.wight.id)
    with pytest.raises(PermissionDenied):
        orders.give(ann, campaign.pk, rattle)
    result = orders.give(gail, campaign.pk, rattle)
    assert (result.message, fight.wight.wounds.damage) == ("Bog wight has 17 of 20 HP.", 3)
    fight("undo", revision=result.undo)
    assert fight.wight.wounds.damage == 0


def test_an_order_carried_out_on_a_scene_writes_to_the_sheet(fight, campaign, ann, brin, corra):
    do(ann, brin, type="lose_hp", amount=21)
    anns = scene.Scene(member_of(ann, campaign.pk))
    with pytest.raises(PermissionDenied):
        rounds.FinishTurn(fighter=corra.pk).carry_out(scene=anns)
    assert rounds.FinishTurn(fighter=brin.pk).carry_out(scene=anns) == "Brin Underbough has acted: bled 1 HP."
    assert anns.state.turn(brin.pk).ended
    assert sheet(brin).creature.hp.current == -2
