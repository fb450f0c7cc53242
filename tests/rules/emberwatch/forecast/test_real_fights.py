"""Whole fights, played with plain tactics through the real orders, go as the forecast says."""

import math
import random
from collections import Counter
from functools import partial
from itertools import count
from statistics import mean, stdev

import pytest

from rules.emberwatch.actions.wounds import TakeDamage
from rules.emberwatch.combat.consequences import HitSent
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.engine import ORDERS, decide
from rules.emberwatch.combat.fight import FightContext, FightState, Surroundings
from rules.emberwatch.combat.sending import LoggedRoll
from rules.emberwatch.combat.soaking import boxes_against
from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.dice.odds import odds
from rules.emberwatch.dice.roll_plans import RollPlan, prepare
from rules.emberwatch.dice.rolling import make_roll
from rules.emberwatch.forecast.forecasts import Matchup
from rules.emberwatch.forecast.tuning import typical_party
from rules.values import granted

FIGHTS = 80
PARTY = typical_party(1, size=3).sheets
ENEMIES = [
    Squad(block={"name": "Ogre", "hp": 60, "soak": 6, "attacks": [{"name": "Club", "dice": 10, "keep": 7}]}),
    Squad(block={"name": "Thug", "hp": 22, "soak": 5, "attacks": [{"name": "Knife", "dice": 6, "keep": 4}]}, count=3),
]


def best_attack(sheet):
    held = [each for each in sheet.attacks if each.carried is None or each.carried.in_use]
    return max((prepare(sheet, RollPlan(attack=each.key)) for each in held), key=lambda roll: odds(roll.pool).mean)


class RealFight:
    def __init__(self, seeded, attacks):
        self.seeded, self.attacks, self.dice, self.rolls = seeded, attacks, partial(seeded.randint, 1), {}
        self.context = FightContext(self.dice, map(str, count()).__next__, surroundings=Surroundings(rolls=self.rolls))
        self.state = FightState(party=PARTY)
        # The dead leave the fight's party, so their boxes are counted here.
        self.boxes_spent = Counter()

    def order(self, kind, **fields):
        decision = granted(decide(self.state, ORDERS[kind](**fields), self.context))
        self.state = decision.state
        return decision.consequences

    @property
    def heroes(self):
        return [key for key, sheet in self.state.party.items() if sheet.status == "up"]

    @property
    def enemies(self):
        return [each for each in self.state.encounter.enemies if each.up]

    def hero_attacks(self, key):
        roll, target = self.context.new_id(), self.enemies[0].id
        self.rolls[roll] = LoggedRoll(roll, make_roll(self.attacks[key], (), self.dice), key, key)
        self.order("send_roll", roll=roll, targets=[target])
        enemy = self.state.encounter.enemy(target)
        (waiting,) = enemy.incoming
        boxes = boxes_against(enemy.creature, waiting.hit)
        self.order("settle", enemy=target, incoming=waiting.id, **self.defence(enemy.creature, waiting.hit, boxes))

    def enemy_attacks(self, enemy):
        key = self.seeded.choice(self.heroes)
        hit = next(each.hit for each in self.order("attack", enemy=enemy, targets=[key]) if type(each) is HitSent)
        creature = self.state.party[key].creature
        taken = TakeDamage(amount=hit.amount, **self.defence(creature, hit, boxes_against(creature, hit)))
        self.boxes_spent[key] += taken.boxes
        self.state = granted(self.state.after_action(key, taken, self.dice))

    def defence(self, creature, hit, boxes):
        soak = sum(self.dice(6) for _ in range(boxes))
        return {"boxes": boxes, "soak_roll": soak, "dodge": soak < hit.amount and not creature.wounds.dodged}

    def play(self):
        for squad in ENEMIES:
            self.order("add_enemy", block=squad.block, count=squad.count)
        self.order("call_initiative", preset="ambushed")
        self.order("begin")
        while True:
            for fighter in [each for phase in self.state.encounter.phases for each in phase.fighters]:
                for _ in range(2):
                    if fighter in self.heroes:
                        self.hero_attacks(fighter)
                    elif any(each.id == fighter for each in self.enemies):
                        self.enemy_attacks(fighter)
                    if not (self.heroes and self.enemies):
                        return self
            self.order("next_round")


@pytest.mark.sweep
def test_party_fights_through_the_real_orders_go_as_forecast():
    seeded, attacks = random.Random(0), {key: best_attack(sheet) for key, sheet in PARTY.items()}
    fights = [RealFight(seeded, attacks).play() for _ in range(FIGHTS)]
    called = Encounter(pairing=fights[0].state.encounter.pairing)
    forecast = Matchup(PARTY, tactics="plain", encounter=called).forecast(ENEMIES)
    assert 0.2 < forecast.win < 0.85

    def agrees(expected, measure):
        seen = [measure(fight) for fight in fights]
        assert mean(seen) == pytest.approx(expected, abs=3 * stdev(seen) / math.sqrt(FIGHTS))

    agrees(forecast.win, lambda fight: bool(fight.heroes))
    agrees(forecast.rounds, lambda fight: fight.state.encounter.round)
    for hero in forecast.characters:
        agrees(hero.down, lambda fight, key=hero.id: key not in fight.heroes)
        agrees(hero.soak_spent, lambda fight, key=hero.id: fight.boxes_spent[key])
