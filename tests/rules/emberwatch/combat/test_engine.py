"""Whole fights through the rules alone. No test here asks for the database, so any query would fail."""

from typing import get_args

import pytest

from rules.emberwatch.actions.wounds import LoseHp, TakeDamage
from rules.emberwatch.combat.consequences import CharacterActed
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.engine import ORDERS, AnyOrder, decide
from rules.emberwatch.combat.orders import Order
from rules.emberwatch.combat.roles import ABSENT, Forbidden
from rules.emberwatch.combat.visibility import board_for
from tests.fixtures.encounters import WIGHT
from tests.fixtures.fight_rules import BRINS_PLAYER, Game

OGRE = {"name": "Ogre", "hp": 200, "soak": 40, "attacks": [{"name": "Club", "dice": 12, "keep": 6}]}


def test_the_party_beats_two_wights_and_pays_for_it_in_soak():
    game = Game(seed=1).begin(WIGHT, count=2).play_out()
    assert game.heroes_up and not game.enemies_up
    assert game.state.encounter.round > 1
    assert game.state.party["brin"].creature.soak.current < 13
    assert game.order("end_encounter").message == "The fight is over."
    assert game.state.encounter == Encounter()


def test_ogres_beat_the_party():
    game = Game(seed=1).begin(OGRE, count=2).play_out()
    assert len(game.enemies_up) == 2 and not game.heroes_up


def test_the_dice_alone_decide_a_fight():
    first, again, other = (Game(seed).begin(WIGHT, count=2).play_out() for seed in (1, 1, 2))
    assert (first.state, first.messages) == (again.state, again.messages)
    assert first.messages != other.messages


def test_an_order_leaves_the_state_that_it_was_given_and_lists_what_to_write():
    game = Game().begin(WIGHT)
    game.act("brin", LoseHp(amount=21))
    before = game.state
    decision = game.order("end_turn", BRINS_PLAYER, fighter="brin")
    assert decision.message == "Brin Underbough has acted: bled 1 HP."
    assert [(type(each), each.character) for each in decision.consequences] == [(CharacterActed, "brin")]
    assert [state.party["brin"].creature.hp.current for state in (before, decision.state)] == [-1, -2]
    assert not before.encounter.turn("brin").ended


def test_a_player_runs_only_their_own_and_learns_nothing_of_a_hidden_enemy():
    game = Game().begin(WIGHT, shown="hidden")
    assert isinstance(game.ask("next_round", BRINS_PLAYER), Forbidden)
    assert isinstance(game.ask("end_turn", BRINS_PLAYER, fighter="corra"), Forbidden)
    assert game.ask("end_turn", BRINS_PLAYER, fighter=game.enemies_up[0]) == ABSENT
    board = board_for(BRINS_PLAYER, game.state.encounter, game.state.party, lambda character: None, {})
    assert not board.enemies
    assert [hero.body is not None for hero in board.heroes] == [True, False]


def test_an_order_cannot_roll_through_a_characters_action():
    class Smite(Order):
        def resolve(self, fight):
            fight.act("brin", TakeDamage(amount=9, boxes=1))

    game = Game()
    with pytest.raises(TypeError, match="rolls its dice first"):
        decide(game.state, Smite(), game.context)


def test_no_two_orders_share_a_type():
    assert set(ORDERS.values()) == set(get_args(AnyOrder))
