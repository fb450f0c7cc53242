"""What Talents do by themselves: limited bonuses, tokens, and staying up."""

import pytest

from rules.emberwatch.actions.talent_effects import DrawOnTalents
from rules.emberwatch.combat.hits import Blow, Hit
from rules.emberwatch.combat.maneuvers import MANEUVERS
from rules.emberwatch.combat.soaking import outlook
from rules.emberwatch.dice.roll_plans import RollPlan, prepare
from rules.emberwatch.dice.rolling import make_roll
from rules.emberwatch.forecast.fighters import character_fighter
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents import counters
from rules.emberwatch.talents.effects import EFFECTS
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import TALENTS, TakenTalent
from tests.fixtures.cast import decided, played, solo_table, state_of

OURS = {**TALENTS, **STARTER_TALENTS}


def brin(*keys, **changes):
    return state_of("brin", talents=tuple(TakenTalent(talent=OURS[key].but(**changes)) for key in keys))


def left(state, key):
    return counters.find_track(state, key, "").left


def dagger(state, *toggles):
    pool = prepare(Sheet(state), RollPlan(attack="2-melee", toggles=toggles)).pool
    return pool.dice, pool.keep


def after_a_roll(state, key):
    return DrawOnTalents(talents=[key]).decide(state, solo_table()).apply(state)


def test_every_effect_and_contest_belongs_to_a_talent():
    named = {key for each in EFFECTS.values() for key in (each.key, each.feeds, each.readies) if key}
    assert named | {key for key, each in MANEUVERS.items() if each.from_talent} <= OURS.keys()


def test_a_use_readies_its_bonus_for_one_roll():
    ready = played(brin("finishing-blow"), type="use_counter", talent="finishing-blow")
    assert dagger(ready) == dagger(ready, "finishing-blow") == (5 + 4, 2 + 4)
    spent = after_a_roll(ready, "finishing-blow")
    assert dagger(spent) == (5, 2)
    assert prepare(Sheet(spent), RollPlan(attack="2-melee", toggles=["finishing-blow"])).code == "unknown_toggle"
    assert dagger(counters.after_scene(ready)) == (5, 2)


def test_a_studied_foe_costs_one_use_for_the_whole_scene():
    key = "i-read-about-these"
    state = after_a_roll(brin(key), key)
    assert (left(state, key), dagger(state), dagger(state, key)) == (0, (5, 2), (7, 2))


def test_shadow_step_readies_an_ambush_strike():
    assert dagger(played(brin("shadow-step", "ambush-strike"), type="use_counter", talent="shadow-step")) == (7, 2)


def test_a_shell_takes_its_use_and_the_next_move_and_then_stops_nothing():
    hit = {"type": "take_damage", "amount": 22, "situations": ["shut in your shell"]}
    state = played(brin("shut-tight"), **hit)
    assert (Sheet(state).hp.current, Sheet(state).speed.total, left(state, "shut-tight")) == (18, 0, 0)
    assert Sheet(played(state, **hit)).hp.current == -4


@pytest.mark.parametrize("wound", ["lose_hp", "take_damage"])
def test_a_wound_brings_rage_and_temper(wound):
    state = played(brin("adrenaline-surge", "blood-up", "rising-temper"), type=wound, amount=3)
    assert (left(state, "adrenaline-surge"), left(state, "rising-temper")) == (1, 1)
    assert left(played(brin("adrenaline-surge"), type=wound, amount=3), "adrenaline-surge") == 0


def test_a_hit_that_is_soaked_whole_brings_no_token():
    state = played(brin("rising-temper"), type="take_damage", amount=3, boxes=1, soak_roll=3)
    assert left(state, "rising-temper") == 0


def test_too_stubborn_to_fall_once():
    state = brin("too-stubborn-to-fall")
    assert "still up, at 1 HP" in decided(state, type="lose_hp", amount=99).label
    assert left(played(state, type="lose_hp", amount=19), "too-stubborn-to-fall") == 1
    state = played(state, type="lose_hp", amount=99)
    assert (Sheet(state).status, Sheet(state).hp.current) == ("up", 1)
    assert Sheet(played(state, type="lose_hp", amount=1)).status == "unconscious"


def test_a_hits_odds_know_that_the_stubborn_do_not_fall():
    def odds(state):
        # With one Soak die, 23 damage takes all of 20 HP on a 1, 2 or 3.
        found = outlook(Sheet(state).creature, Blow(hit=Hit(amount=23)), 1)
        return found.down, found.saved

    state = brin("too-stubborn-to-fall")
    assert odds(state) == (0, 0.5)
    assert odds(played(played(state, type="lose_hp", amount=20), type="heal", amount=19)) == (0.5, 0)


def test_homebrew_under_one_of_our_keys_does_nothing_by_itself():
    assert Sheet(played(brin("too-stubborn-to-fall", source="homebrew"), type="lose_hp", amount=20)).hp.current == 0


def test_a_forecast_does_not_count_a_readied_bonus_in_every_round():
    state = brin("finishing-blow")
    ready = played(state, type="use_counter", talent="finishing-blow")
    assert character_fighter("brin", Sheet(ready)) == character_fighter("brin", Sheet(state))


def test_homebrew_with_one_of_our_names_is_not_poison_and_leaves_the_dodge():
    state = brin("venomous-bite", "shut-tight", source="homebrew")
    bite = prepare(Sheet(state), RollPlan(attack="unarmed", toggles=["venomous-bite"]))
    assert make_roll(bite, (), solo_table().dice).damage_type == "physical"
    blow = decided(state, type="take_damage", amount=30, situations=["shut in your shell"]).blow
    assert blow.is_worth_dodging(Sheet(state).creature, reactions=1)


def test_a_program_can_spend_one_use_after_another_with_no_roll_between():
    use = {"type": "use_counter", "talent": "venomous-bite"}
    assert left(played(played(brin("venomous-bite"), **use), **use), "venomous-bite") == 0
