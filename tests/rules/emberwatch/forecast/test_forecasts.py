"""The forecast, against known figures and against fights played through the real orders."""

import random
from functools import partial
from itertools import count

import pytest

from rules.emberwatch.actions.wounds import TakeDamage
from rules.emberwatch.combat.bestiary import BESTIARY, ROLES
from rules.emberwatch.combat.consequences import HitSent
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.engine import ORDERS, decide
from rules.emberwatch.combat.fight import FightContext, FightState, Surroundings
from rules.emberwatch.combat.sending import LoggedRoll
from rules.emberwatch.combat.soaking import boxes_against
from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.dice.roll_plans import RollPlan, prepare
from rules.emberwatch.dice.rolling import make_roll
from rules.emberwatch.forecast.forecasts import DANGERS, Matchup
from rules.emberwatch.forecast.suggestions import Wanted, adjust, suggest
from rules.emberwatch.forecast.tuning import typical_party
from rules.emberwatch.sheet import Sheet
from rules.values import granted
from tests.fixtures.cast import state_of

BRUTE = {"name": "Brute", "hp": 45, "soak": 14, "attacks": [{"name": "Club", "dice": 7, "keep": 4}]}
OGRE = {"name": "Ogre", "hp": 64, "soak": 6, "attacks": [{"name": "Club", "dice": 10, "keep": 7}]}


def corras(size, **how):
    return Matchup(dict.fromkeys("abcdef"[:size], Sheet(state_of("corra"))), **how)


@pytest.mark.parametrize(("brutes", "first", "win"), [(6, "party", 0.94), (6, "enemies", 0), (7, "party", 0.15)])
def test_four_corras_stand_on_a_cliff(brutes, first, win):
    forecast = corras(4, tactics="plain", first=first).forecast([Squad(block=BRUTE, count=brutes)])
    assert forecast.win == pytest.approx(win, abs=0.025)


def real_duel(dice):
    """Corra, acting first, against an ogre with plain tactics: whether she won, and the rounds that it took."""
    rolls, state = {}, FightState(party={"corra": Sheet(state_of("corra"))})
    context = FightContext(dice, partial(next, map(str, count())), surroundings=Surroundings(rolls=rolls))

    def order(kind, **fields):
        nonlocal state
        decision = granted(decide(state, ORDERS[kind](**fields), context))
        state = decision.state
        return decision.consequences

    order("add_enemy", block=OGRE)
    order("call_initiative", preset="ambushed")
    order("set_initiative", character="corra", total=999)
    order("begin")
    while True:
        for _ in range(2):
            record = make_roll(prepare(state.party["corra"], RollPlan(attack="sword")), (), dice)
            roll = context.new_id()
            rolls[roll] = LoggedRoll(roll, record, "Corra", "corra")
            order("send_roll", roll=roll, targets=[state.encounter.enemies[0].id])
            ogre = state.encounter.enemies[0]
            waiting, dodge = ogre.incoming[0], not ogre.wounds.dodged
            boxes = boxes_against(ogre.creature, waiting.hit)
            order("settle", enemy=ogre.id, incoming=waiting.id, boxes=boxes, dodge=dodge)
            if not state.encounter.enemies[0].up:
                return True, state.encounter.round
        order("end_turn", fighter="corra")
        for _ in range(2):
            hit = next(each.hit for each in order("attack", enemy=ogre.id, targets=["corra"]) if type(each) is HitSent)
            corra = state.party["corra"].creature
            boxes = boxes_against(corra, hit)
            soak = sum(dice(6) for _ in range(boxes))
            dodge = soak < hit.amount and not corra.wounds.dodged
            taken = TakeDamage(amount=hit.amount, boxes=boxes, soak_roll=soak, dodge=dodge)
            state = granted(state.after_action("corra", taken, dice))
            if state.party["corra"].status != "up":
                return False, state.encounter.round
        order("next_round")


def test_fights_through_the_real_orders_go_as_forecast():
    dice = partial(random.Random(0).randint, 1)
    wins, rounds = zip(*(real_duel(dice) for _ in range(200)), strict=True)
    forecast = corras(1, tactics="plain", first="party").forecast([Squad(block=OGRE)])
    assert 0.15 < forecast.win < 0.85
    # About three standard errors of 200 fights.
    assert sum(wins) / 200 == pytest.approx(forecast.win, abs=0.1)
    assert sum(rounds) / 200 == pytest.approx(forecast.rounds, abs=0.12)


def test_a_fight_under_way_goes_on_from_who_has_acted():
    ogre = Enemy(id="ogre", name="Ogre", block=OGRE | {"soak": 0}, wounds={"damage": 51})
    fight = Encounter(stage="running", round=2, enemies=[ogre], groups={1: 5}, heroes=[{"id": "a", "initiative": 9}])
    assert corras(1, encounter=fight).from_here().characters[0].soak_spent == 0
    assert corras(1, encounter=fight.with_turn("a", ended=True)).from_here().characters[0].soak_spent > 10


def test_a_very_large_fight_is_played_fewer_times():
    assert corras(1).forecast([Squad(block=BRUTE, count=59)]).fights == 1000


@pytest.mark.parametrize(("size", "level", "danger"), list(zip((1, 3, 4, 6), (1, 10, 5, 8), DANGERS, strict=True)))
def test_a_suggestion_has_the_danger_that_was_asked_for(size, level, danger):
    party = typical_party(level, size)
    assert party.forecast(suggest(party, Wanted(danger=danger)).enemies).danger == danger


def test_a_bit_harder_and_a_bit_easier_go_the_right_way():
    party, group = typical_party(3), (BESTIARY["thornhound"].squad(3, 3),)
    easier, harder = (party.forecast(adjust(party, group, way)).severity for way in ("easier", "harder"))
    assert easier < party.forecast(group).severity < harder


def test_the_bestiary_has_every_role_and_grows_with_level():
    assert len(BESTIARY) >= 30 and {each.role for each in BESTIARY.values()} == set(ROLES)
    for beast in BESTIARY.values():
        hp = [beast.at(level).hp for level in range(1, 11)]
        assert hp == sorted(hp) and hp[0] < hp[-1]
