"""Whole fights through the rules alone. No test here asks for the database, so any query would fail."""

import random
from dataclasses import replace
from functools import partial
from itertools import count
from typing import get_args

import pytest

from rules.emberwatch.actions.wounds import LoseHp, TakeDamage
from rules.emberwatch.combat.consequences import CharacterActed, HitSent
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.engine import ORDERS, AnyOrder, decide
from rules.emberwatch.combat.fight import FightContext, FightState, Surroundings
from rules.emberwatch.combat.orders import Order
from rules.emberwatch.combat.roles import ABSENT, GM, Forbidden, Role
from rules.emberwatch.combat.sending import LoggedRoll
from rules.emberwatch.combat.soaking import boxes_against
from rules.emberwatch.combat.visibility import board_for
from rules.emberwatch.dice.roll_plans import RollPlan, prepare
from rules.emberwatch.dice.rolling import make_roll
from rules.emberwatch.sheet import Sheet
from rules.values import granted
from tests.fixtures.cast import state_of
from tests.fixtures.encounters import WIGHT

OGRE = {"name": "Ogre", "hp": 200, "soak": 40, "attacks": [{"name": "Club", "dice": 12, "keep": 6}]}
BRINS_PLAYER = Role(characters={"brin"})


class Game:
    """Plays Brin, Corra and the GM: everyone attacks the first foe who is up, and Soaks as suggested."""

    def __init__(self, seed=0):
        self.state = FightState(party={name: Sheet(state_of(name)) for name in ("brin", "corra")})
        self.rolls, self.messages, ids = {}, [], map(str, count())
        dice = partial(random.Random(seed).randint, 1)
        self.context = FightContext(dice, partial(next, ids), surroundings=Surroundings(rolls=self.rolls))

    def ask(self, kind, role=GM, /, **fields):
        return decide(self.state, ORDERS[kind](**fields), replace(self.context, role=role))

    def order(self, kind, role=GM, /, **fields):
        decision = granted(self.ask(kind, role, **fields))
        self.state = decision.state
        self.messages.append(decision.message)
        for sent in decision.consequences:
            if isinstance(sent, HitSent):
                boxes = boxes_against(self.state.party[sent.character].creature, sent.hit)
                self.act(
                    sent.character, TakeDamage(amount=sent.hit.amount, damage_type=sent.hit.damage_type, boxes=boxes)
                )
        return decision

    def act(self, character, action):
        self.state = granted(self.state.after_action(character, action, self.context.dice))

    def begin(self, block, **fields):
        self.order("add_enemy", block=block, **fields)
        self.order("call_initiative", preset="ambushed")
        self.order("begin")
        return self

    @property
    def heroes_up(self):
        return [key for key, sheet in self.state.party.items() if sheet.status == "up"]

    @property
    def enemies_up(self):
        return [enemy.id for enemy in self.state.encounter.enemies if enemy.up]

    def attack(self, fighter):
        if fighter in self.enemies_up and self.heroes_up:
            self.order("attack", enemy=fighter, targets=self.heroes_up[:1])
        elif fighter in self.heroes_up and self.enemies_up:
            sheet, roll_id = self.state.party[fighter], self.context.new_id()
            prepared = granted(prepare(sheet, RollPlan(attack=sheet.attacks[0].key)))
            record = granted(make_roll(prepared, (), self.context.dice))
            self.rolls[roll_id] = LoggedRoll(roll_id, record, sheet.character.name, fighter)
            self.order("send_roll", Role(characters={fighter}), roll=roll_id, targets=self.enemies_up[:1])
            self.order("settle_all")

    def play_out(self):
        while self.heroes_up and self.enemies_up:
            assert self.state.encounter.round < 30
            if phase := self.state.encounter.phase:
                fighter = next(each for each in phase.fighters if not self.state.encounter.turn(each).ended)
                self.attack(fighter)
                self.attack(fighter)

                self.order("end_turn", fighter=fighter)
            else:
                self.order("next_round")
        return self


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


def test_one_who_bleeds_to_death_is_out_of_the_fight_from_the_next_order():
    game = Game().begin(WIGHT)
    game.act("brin", LoseHp(amount=39))
    assert game.order("next_round").state.party["brin"].status == "dead"
    assert [hero.id for hero in game.order("next_round").state.encounter.heroes] == ["corra"]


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
