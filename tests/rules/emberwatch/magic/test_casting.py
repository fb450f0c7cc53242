from fractions import Fraction

import pytest

from rules.emberwatch.dice.odds import percent
from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.house_rules import HouseRules
from rules.emberwatch.magic.casting import Design, damage_types, lessons_for, quote, what_if
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.magic.spell_rolls import OwnDice, cast, echo
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import state_of
from tests.fixtures.rolls import SNARE, with_talents

BRIN = state_of("brin")
MAGE = BRIN.but(components=tuple(COMPONENTS), keeps={"effect:blast": 4})
BURST = {"effects": ["blast"], "form": "burst", "size": 10, "potency": 2}


def quoted(state=MAGE, rules=None, **changes):
    return quote(Sheet(state, HouseRules(**rules or {})), Design(**SNARE | changes))


def showing(face):
    return lambda sides: face


def test_the_chance_of_lash_is_that_of_missing_the_difficulty():
    snare = quoted(BRIN)
    assert (snare.difficulty.total, snare.control.pool, percent(snare.lash_chance, 1)) == (
        20,
        Pool(dice=6, keep=3),
        "69.0%",
    )


def test_the_curve_rises_to_certainty_and_gives_the_highest_safe_potency():
    snare = quoted(BRIN)
    chances = list(snare.curve.values())
    assert chances == sorted(chances)
    assert (chances[-1], len(chances)) == (1, 11)  # Difficulty 38 is the first past six sixes.
    assert [snare.highest_potency(Fraction(risk, 100)) for risk in (0, 68, 70, 100)] == [None, 4, 5, 30]


def test_with_no_focus_the_rating_is_nothing():
    bare = quoted(BRIN.but(items=()))
    assert (bare.control.pool.dice, bare.warnings) == (4, ["You hold no focus, so your Magic Rating is 0."])


def test_the_house_rules_apply():
    both = {"effects": ["blast", "bind"]}
    assert quoted(**both).control.pool.keep == 3
    assert quoted(rules={"control_keep": "first"}, **both).control.pool.keep == 4
    assert quoted(**both).damage_pool == Pool(dice=5, keep=4)
    assert quoted(rules={"spell_dice": "sum"}, **both).damage_pool == Pool(dice=5)
    assert quoted(rules={"magic_rating": 5}).control.pool.dice == 9
    assert quoted(rules={"potency_cap": 4}).code == "potency_cap"
    assert quoted(rules={"potency_cap": 5}).highest_potency(Fraction(1)) == 5


def test_the_secondary_damage_type_comes_at_rank_four():
    assert damage_types(Sheet(BRIN), "soulsong") == ["nature", "acid", "poison", "shadow", "void", "null"]
    assert damage_types(Sheet(BRIN), "veilcraft") == ["shadow", "void", "null"]
    assert quoted(skill="veilcraft", damage_type="arcane").code == "damage_type"


def test_casting_needs_the_components_and_a_rank():
    assert quoted(BRIN, **BURST).message == "Brin Underbough does not know the Blast Effect or the Burst Form."
    assert quoted(skill="primacy").code == "no_magic_rank"


def test_what_if_prices_the_ranges_on_the_way():
    sheet = Sheet(BRIN)
    lessons = lessons_for(sheet, what_if(sheet, Design(**SNARE | {"effects": ["blast"], "range": "far"})).spell)
    assert ([each.key for each in lessons.components], lessons.price) == (
        ["effect:blast", "range:near", "range:far"],
        45,
    )


def test_shaping_costs_five_until_it_is_taken_twice():
    casters = [with_talents(MAGE, *["arcane-shaping"] * times) for times in range(3)]
    none, once, twice = (quoted(caster, **BURST, spare_allies=True) for caster in casters)
    assert (none.code, once.difficulty.total, twice.difficulty.total) == ("no_shaping", 18, 13)
    assert quoted(casters[1], **BURST).difficulty.total == 13
    assert quoted(casters[1], spare_allies=True).code == "not_an_area"


def test_a_spell_that_lashes_still_hurts_and_heals():
    record = cast(quoted(effects=["blast", "heal"]), "", OwnDice(), showing(2))
    assert (record.total, record.lashed, record.damage, record.healing) == (6, True, 8, 6)
    assert record.summary == "Blast + Heal: Control 6. Lash at Difficulty 40. 8 Acid damage. 6 healing."


def test_real_dice_are_checked_against_each_pool():
    assert cast(quoted(**BURST), "", OwnDice(faces=(6, 4, 4, 3, 2, 2), damage_faces=(1, 2)), None).damage == 3
    assert cast(quoted(**BURST), "", OwnDice(damage_faces=(1,)), showing(1)).message.startswith("For the damage:")


@pytest.mark.parametrize(
    ("talents", "face", "code"),
    [([], 5, "no_echo"), (["arcane-echo"], 1, "nothing_to_echo"), (["arcane-echo"], 5, "echoed")],
)
def test_only_a_controlled_spell_is_echoed_and_only_once(talents, face, code):
    sheet = Sheet(with_talents(MAGE, *talents))
    result = echo(sheet, cast(quoted(**BURST), "", OwnDice(), showing(face)), OwnDice(), showing(3))
    if code == "echoed":
        assert (result.total, result.damage, result.lashed) == (20, 6, False)
        result = echo(sheet, result, OwnDice(), showing(3))
    assert result.code == code


@pytest.mark.parametrize(
    ("shape", "covered"),
    [
        ({"form": "ray"}, True),
        ({"form": "tether", "targets": 1}, True),
        ({"form": "tether", "targets": 2}, False),
        ({"form": "cascade"}, False),
        ({"form": "burst", "size": 5}, False),
        ({"form": "ray", "range": "touch"}, False),
    ],
)
def test_cover_counts_only_against_a_spell_at_one_distant_target(shape, covered):
    assert cast(quoted(effects=["blast"], **shape), "", OwnDice(), showing(3)).ranged is covered
