import pytest

from rules.emberwatch.book import Book
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import review
from rules.emberwatch.creation.provenance import check_start
from rules.emberwatch.definitions import INSTINCTS, SKILLS
from rules.emberwatch.growth.levels import ranks_price
from rules.emberwatch.magic.components import EFFECTS, FORMS, RANGES
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.talent import TALENTS
from rules.emberwatch.wealth.items import ITEMS
from tests.fixtures.cast import sample

BRIN, CORRA = sample("brin"), sample("corra")


def judged(base, **changes):
    return review(Build(**base | changes), Book())


def test_the_book_is_all_here():
    kinds = [item.kind for item in ITEMS.values()]
    assert [kinds.count(kind) for kind in ("weapon", "armor", "shield")] == [21, 13, 3]
    assert kinds.count("kit") + kinds.count("tool") == 18
    assert [len(table) for table in (INSTINCTS, SKILLS, EFFECTS, FORMS, RANGES, TALENTS)] == [7, 30, 19, 15, 9, 12]


def test_the_preset_spread_is_worth_128_and_57():
    prices = {skill: ranks_price(skill, SKILLS[skill].start_rank, rank) for skill, rank in BRIN["spread"].items()}
    core = sum(price for skill, price in prices.items() if SKILLS[skill].category == "core")
    assert (core, sum(prices.values()) - core) == (128, 57)


@pytest.mark.parametrize(("base", "left"), [(BRIN, 1), (CORRA, 6)])
def test_creation_xp_carries_over_but_is_not_earned(base, left):
    verdict = judged(base)
    character = verdict.character
    assert (verdict.problems, character.xp_unspent, character.xp_earned, character.level) == ((), left, 0, 1)
    assert check_start(character) is None


@pytest.mark.parametrize(
    ("base", "changes", "code"),
    [
        (BRIN, {"instincts": BRIN["instincts"] | {"aggression": 1}}, "instinct_total"),
        (BRIN, {"instincts": BRIN["instincts"] | {"curiosity": 5, "influence": 0}}, "instinct_cap"),
        (BRIN, {"size": "gigantic"}, "size_npc"),
        (BRIN, {"spread": BRIN["spread"] | {"melee": 2}}, "spread_overfilled"),
        (BRIN, {"spread": BRIN["spread"] | {"melee": 1}}, "spread_rank"),
        (BRIN, {"spread": BRIN["spread"] | {"thrown": 0}}, "spread_unfilled"),
        (BRIN, {"ranks": {"awareness": 3}}, "rank_too_low"),
        (BRIN, {"ranks": {"fortitude": 3, "sneak": 4, "deception": 2}}, "xp_overspent"),
        (BRIN, {"keep_picks": ["awareness", "insight", "sneak"]}, "keep_picks"),
        (BRIN, {"keep_picks": ["awareness", "insight", "sneak", "sneak"]}, "keep_pick_repeated"),
        (BRIN, {"keep_picks": ["awareness", "insight", "sneak", "thrown"]}, "keep_pick_not_core"),
        (BRIN, {"components": ["range:near"]}, "range_order"),
        (BRIN, {"components": ["effect:heal", "effect:heal"]}, "component_known"),
        (BRIN, {"components": [*BRIN["components"], "effect:blast"]}, "xp_overspent"),
        (BRIN, {"talents": [{"talent": "armored"}] * 2}, "talent_repeated"),
        (BRIN, {"talents": [{"talent": "adaptive-defense", "choice": "physical"}]}, "talent_choice"),
        (BRIN, {"talents": [{"talent": "flying"}]}, "unknown_talent"),
        (BRIN, {"talents": [*BRIN["talents"], {"talent": "armored"}, {"talent": "aquatic"}]}, "talent_slots"),
        (BRIN, {"weapons": ["dagger"]}, "focus_missing"),
        (BRIN, {"weapons": ["orb"]}, "gear_cost"),
        (BRIN, {"shield": "buckler"}, "too_many_arms"),
        (BRIN, {"armor": "viperscale-plate"}, "gear_cost"),
        (BRIN, {"armor": "sword"}, "wrong_gear"),
        (BRIN, {"kits": ["spy-kit"] * 3}, "too_many_kits"),
        (CORRA, {"shield": "tower"}, "gear_cost"),
        (CORRA, {"ranks": {"melee": 5, "might": 5}}, "rank_cap"),
        (CORRA, {"ranks": {"melee": 6, "might": 4}}, "rank_cap"),
        (CORRA, {"keeps": {"sneak": 4}}, "keep_above_rank"),
        (CORRA, {"keeps": {"effect:blast": 4}}, "unknown_effect"),
        (CORRA, {"spread": {"sneak": 2}}, "spread_unused"),
    ],
)
def test_each_broken_rule_is_the_one_problem(base, changes, code):
    assert {problem.code for problem in judged(base, **changes).problems} == {code}


def test_a_keep_pick_ignores_rank_but_a_purchase_on_top_of_it_does_not():
    picks = ["craft", "history", "science", "might"]
    assert judged(CORRA, keep_picks=picks, keeps={}).character.keep("craft") == 4
    bought = judged(CORRA, ranks={"might": 5}, keep_picks=picks, keeps={"might": 5})
    assert (bought.problems, bought.character.xp_unspent) == ((), 200 - 28 - 25)


def test_order_within_a_build_means_nothing():
    verdict = judged(BRIN, components=["range:far", "range:close", "range:near"])
    assert verdict.problems == ()
    assert verdict.character.pending.components == 3


def test_what_is_only_unwise_warns():
    verdict = judged(BRIN, species="Human", size="very-small", components=["effect:heal"])
    assert verdict.problems == ()
    assert {"human", "size_approval", "cannot_cast"} <= {warning.code for warning in verdict.warnings}


@pytest.mark.parametrize(("weapon", "soak"), [("sword", 4 + 12 + 12 + 6), ("axe", 4 + 12 + 6)])
def test_a_two_handed_weapon_stows_the_shield(weapon, soak):
    assert Sheet(judged(CORRA, weapons=[weapon]).character).soak.maximum.total == soak


def test_a_magical_weapon_is_arcane_unless_chosen():
    for chosen, expected in (({}, "arcane"), ({"wand": "fire"}, "fire")):
        assert judged(BRIN, damage_types=chosen).character.items[0].damage_type == expected
