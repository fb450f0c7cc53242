import random

import pytest

from rules.emberwatch.book import Book
from rules.emberwatch.creation import drafting, filling
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import review
from rules.emberwatch.definitions import SKILLS
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import TALENTS
from rules.emberwatch.wealth.items import ITEMS
from tests.fixtures.cast import sample

BOOK = Book(talents={**TALENTS, **STARTER_TALENTS})
BRIN, CORRA = Build(**sample("brin")), Build(**sample("corra"))


def seeded(seed):
    source = random.Random(seed)
    return lambda sides: source.randint(1, sides)


def ranks(build):
    return {skill: build.rank(skill) for skill in SKILLS}


def codes(build):
    return {problem.code for problem in review(build, BOOK).problems}


def test_random_builds_are_legal_varied_and_able_to_cast():
    builds = [filling.random_build(BOOK, seeded(seed)) for seed in range(25)]
    for build in builds:
        verdict = review(build, BOOK)
        assert verdict.problems == ()
        assert verdict.character.pending.total == 0
        assert "cannot_cast" not in {warning.code for warning in verdict.warnings}
    assert {bool(build.magic_ranks) for build in builds} == {True, False}
    assert len({build.species for build in builds}) > 10


@pytest.mark.parametrize("method, field", [("preset", "spread"), ("advanced", "ranks")])
def test_filling_keeps_what_was_chosen(method, field):
    begun = Build(name="Wisp", method=method, instincts={"kinship": 4, "aggression": 1}, keep_picks=("craft",))
    begun = begun.but(kits=("spy-kit",), **{field: {"sneak": 4, "soulsong": 3}})
    for seed in range(5):
        build = filling.fill_all(begun, BOOK, seeded(seed))
        assert codes(build) == set()
        assert (build.name, build.keep_picks[0], build.kits[0]) == ("Wisp", "craft", "spy-kit")
        assert (build.rank("sneak"), build.magic_ranks, build.instincts["kinship"]) == (4, 3, 4)


def test_brin_costs_the_same_by_either_method():
    advanced = drafting.revised(BRIN, {"method": "advanced"})
    back = drafting.revised(advanced, {"method": "preset"})
    for build in (advanced, back):
        assert (ranks(build), build.xp_left, codes(build)) == (ranks(BRIN), 1, set())


def test_ranks_that_the_spread_cannot_pay_for_are_named_and_kept():
    preset = drafting.revised(CORRA, {"method": "preset"})
    assert ranks(preset) == ranks(CORRA)
    assert codes(preset) == {"spread_unfilled", "xp_overspent"}
    assert drafting.revised(preset, {"method": "advanced"}) == CORRA


def test_giving_up_magic_keeps_the_components_and_prices_them():
    spread = BRIN.spread | {"soulsong": 0, "veilcraft": 0, "melee": 4, "ranged": 2}
    build = drafting.revised(BRIN, {"spread": spread})
    assert build.components == BRIN.components
    assert build.xp_left == 1 - 6 * 15
    assert "no_magic_skill" in {warning.code for warning in review(build, BOOK).warnings}


def test_a_purchase_that_becomes_free_is_refunded():
    build = drafting.revised(CORRA, {"keep_picks": ["awareness", "fortitude", "intimidation", "might"]})
    assert (build.keeps, build.keep("might"), build.xp_left) == ({}, 4, 6 + 20)


def test_options_say_why_they_are_closed():
    assert drafting.check_next_rank(CORRA, "might").message == "Melee is your one skill at Rank 5."
    assert drafting.check_next_rank(CORRA, "sneak").message == "Needs 2 more XP."
    assert drafting.check_next_rank(CORRA, "insight") is None
    assert drafting.check_next_component(Build(), "range:far").code == "range_order"
    assert drafting.check_next_item(Build(), ITEMS["tower"]).code == "gear_cost"
    assert drafting.check_next_item(CORRA, ITEMS["dagger"]).code == "too_many_arms"
    assert drafting.check_next_item(CORRA, ITEMS["buckler"]) is None


def test_one_of_two_daggers_is_put_back():
    assert drafting.without_item(Build(weapons=("dagger", "dagger")), "dagger")["weapons"] == ("dagger",)
