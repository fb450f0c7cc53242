import pytest

from rules.emberwatch.growth.levels import ranks_price
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import decided, played, state_of


@pytest.mark.parametrize(
    ("skill", "start", "totals"),
    [
        ("sneak", 1, [0, 4, 10, 18, 28, 40]),
        ("melee", 0, [3, 9, 18, 30, 45, 63]),
        ("primacy", 0, [3, 9, 18, 30, 45, 63]),
    ],
)
def test_total_cost_of_ranks(skill, start, totals):
    assert [ranks_price(skill, start, rank) for rank in range(1, 7)] == totals


def test_exactly_enough_buys_and_one_too_few_does_not():
    assert played(state_of("corra", xp_unspent=8), type="raise_skill", skill="sneak").xp_unspent == 0
    refusal = decided(state_of("corra", xp_unspent=7), type="raise_skill", skill="sneak")
    assert refusal.message == "Sneak 4 costs 8 XP and you have 7: 1 more is needed."


def test_keep_costs_20_25_30_and_stops_at_the_rank_and_at_six():
    corra = state_of("corra", xp_unspent=200)
    assert decided(corra, type="raise_keep", target="sneak").code == "keep_above_rank"
    corra = corra.but(ranks=corra.ranks | {"sneak": 6})
    for left in (180, 155, 125):
        corra = played(corra, type="raise_keep", target="sneak")
        assert corra.xp_unspent == left
    assert decided(corra, type="raise_keep", target="sneak").code == "keep_cap"
    assert decided(corra, type="raise_skill", skill="sneak").code == "rank_cap"


def test_an_effects_keep_follows_the_highest_magic_rank():
    brin = played(state_of("brin", xp_unspent=100), type="raise_keep", target="effect:heal")
    assert Sheet(brin).effect_keeps["effect:heal"] == 4
    assert decided(brin, type="raise_keep", target="effect:heal").code == "keep_above_rank"
    assert decided(brin, type="raise_keep", target="effect:blast").code == "unknown_effect"


def test_components_cost_15_and_ranges_come_in_order():
    brin = state_of("brin", xp_unspent=15)
    assert decided(brin, type="buy_component", component="range:far").code == "range_order"
    assert decided(brin, type="buy_component", component="range:touch").code == "component_known"
    assert played(brin, type="buy_component", component="range:near").xp_unspent == 0


@pytest.mark.parametrize(("skill", "picks"), [("primacy", 1), ("magical", 0)])
def test_only_a_magic_rank_gives_a_component(skill, picks):
    assert played(state_of("corra"), type="raise_skill", skill=skill).pending.components == picks
