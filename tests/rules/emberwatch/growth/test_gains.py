import pytest

from rules.emberwatch.definitions import SKILLS
from rules.emberwatch.dice.odds import odds
from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.growth.gains import keep_gain, rank_against_keep, rank_gain
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import state_of

BRIN = state_of("brin")
FLYNN = Sheet(BRIN.but(items=(), keeps={}, instincts=dict.fromkeys(BRIN.instincts, 0) | {"curiosity": 2}))


def test_a_rank_says_what_it_does():
    assert (
        rank_gain(FLYNN, "sneak").sentence == "Sneak 4 to 5 for 10 XP: with Curiosity 2, Standard goes from 31% to 42%"
    )


def test_where_standard_is_out_of_reach_the_difficulty_that_gains_most_is_named():
    assert rank_gain(FLYNN, "deception", instinct="kinship").difficulty == 12


def test_a_martial_rank_is_judged_by_damage_and_an_effects_keep_by_control():
    assert rank_gain(Sheet(state_of("corra")), "melee").effect.startswith("with the Sword, average damage goes from")
    gain = keep_gain(Sheet(BRIN), "effect:heal")
    assert (gain.price, gain.before, gain.after) == (20, Pool(dice=6, keep=3), Pool(dice=6, keep=4))


@pytest.mark.parametrize("name", ["brin", "corra"])
def test_every_rank_adds_a_die_or_reaches_the_first(name):
    for skill in SKILLS:
        gain = rank_gain(Sheet(state_of(name)), skill)
        assert gain.after.dice == gain.before.dice + 1 or gain.after.dice == 1


def test_rank_and_keep_are_weighed_by_chance_for_each_xp():
    both = rank_against_keep(FLYNN, "sneak")
    now, by_rank, by_keep = (odds(Pool(dice=dice, keep=keep)).at_least(20) for dice, keep in [(6, 3), (7, 3), (6, 4)])
    assert (both.per_xp(both.rank), both.per_xp(both.keep)) == ((by_rank - now) / 10, (by_keep - now) / 20)
    assert both.better is both.rank
    assert rank_against_keep(FLYNN, "sneak", difficulty=16).better.price == 20


def test_a_keep_that_the_rank_does_not_allow_says_so():
    both = rank_against_keep(FLYNN, "history", difficulty=16)
    assert (both.keep.after, both.better) == (Pool(dice=5, keep=4), both.rank)
    assert both.keep.locked.startswith("History Keep 4 needs")
