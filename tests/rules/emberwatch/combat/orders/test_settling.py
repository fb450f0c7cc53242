import pytest

from tests.fixtures.encounters import WIGHT
from tests.fixtures.fight_rules import BRINS_PLAYER
from tests.fixtures.play import cast_record


def settle(game, **fields):
    return game.order("settle", enemy=game.wight.id, incoming=game.wight.incoming[0].id, **fields)


@pytest.mark.parametrize(("faces", "speed"), [((6, 5, 5, 1), 30), ((6, 5, 4, 1), 20)])
def test_bind_is_contested_and_the_enemy_wins_a_tie(game, faces, speed):
    game.order("send_roll", BRINS_PLAYER, roll=game.log(cast_record("bind"), "brin"), targets=[game.wight.id])
    settle(game, faces=faces)
    assert game.wight.creature.speed.total == speed


def test_conditions_change_pools_count_down_and_can_be_retried(game):
    wight = game.wight.id
    game.order("add_condition", enemy=wight, condition="blinded", to_beat=12)
    assert str(game.wight.recipe(game.wight.block.attacks[0]).pool) == "1k3"
    failed = game.order("resist_condition", enemy=wight, condition="blinded", faces=(4, 4, 3, 1))
    assert "still Blinded" in failed.message
    game.order("resist_condition", enemy=wight, condition="blinded", faces=(4, 4, 4, 1))
    game.order("hurt_enemy", enemy=wight, amount=10)
    spell = game.log(cast_record("heal", "vigor", "expose", healing=(3, 3)), "brin")
    game.order("send_roll", BRINS_PLAYER, roll=spell, targets=[wight], vigor="weakened")
    settle(game, willing=True)
    game.order("next_round")
    assert (game.wight.creature.hp.current, game.wight.creature.soak.current) == (16, 4)
    assert [(each.key, each.rounds) for each in game.wight.conditions] == [("weakened", None), ("vulnerable", 1)]


def test_a_category_does_not_pass_immunity_to_all_its_subtypes(game):
    golem = game.add(WIGHT | {"immunities": ["fire", "ice", "lightning"]})
    game.order("hit_enemy", enemy=golem, amount=15, damage_type="elemental")
    game.order("settle_all")
    assert game.state.encounter.enemy(golem).wounds.damage == 0
