import pytest

from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.dice.roll_plans import INITIATIVE_PAIRINGS, RollPlan, prepare
from rules.emberwatch.dice.rolling import can_be_followed, make_roll
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import state_of
from tests.fixtures.rolls import WATCHING, holding

BRIN, CORRA = state_of("brin"), state_of("corra")


def prepared(state, **plan):
    return prepare(Sheet(state), RollPlan(**plan))


def rolled(state, earlier=None, face=6, **plan):
    return make_roll(prepared(state, **plan), (), lambda sides: face, earlier)


@pytest.mark.parametrize(
    ("plan", "makeup"),
    [
        (WATCHING, "7k4: Awareness 4 + Kinship 3"),
        (WATCHING | {"advantage": -2}, "5k4: Awareness 4 + Kinship 3 − Moderate Disadvantage 2"),
        (WATCHING | {"advantage": 4, "assistance": 4}, "13k4: Awareness 4 + Kinship 3 + Major Advantage 6"),
        (WATCHING | {"advantage": -1, "assistance": 2}, "8k4: Awareness 4 + Kinship 3 + Net Advantage 1"),
        ({"kind": "resources", "instinct": "curiosity"}, "6k4: Resources 2 + Curiosity 4"),
        ({"skill": "thrown", "instinct": "kinship"}, "6k3: Thrown 3 + Kinship 3"),
        ({"dice": 4}, "4D: Dice 4"),
        (
            {"skill": "arcana", "instinct": "curiosity", "toggles": ["arcane-sense"]},
            "7k4: Arcana 3 + Curiosity 4; Keep from 3 + Arcane Sense 1",
        ),
    ],
)
def test_how_a_pool_is_made_up(plan, makeup):
    assert prepared(BRIN, **plan).makeup == makeup


def test_a_pool_is_never_below_one_die():
    assert prepared(BRIN, skill="deception", instinct="aggression", advantage=-3).pool.dice == 1


def test_talents_lie_outside_the_cap_on_advantage():
    assert prepared(CORRA, attack="sword", advantage=6, toggles=["ambush-strike"]).pool.dice == 5 + 4 + 6 + 2


def test_two_hands_add_a_keep_but_not_with_a_shield():
    assert prepared(holding(CORRA, "sword"), attack="sword", two_hands=True).pool == Pool(dice=9, keep=4)
    assert prepared(CORRA, attack="sword", two_hands=True).code == "hands_full"


def test_each_band_past_the_weapons_own_takes_two_dice():
    archer = holding(CORRA, "bow")
    pools = [prepared(archer, attack="bow", band=band).pool.dice for band in ("close", "near", "far", "very-far")]
    assert [pools[0] - dice for dice in pools] == [0, 0, 2, 4]


def test_a_long_throw_is_halved_and_loses_no_dice():
    thrower = holding(BRIN, "dagger")
    near, far = (rolled(thrower, face=5, attack="1-thrown", long_throw=long) for long in (False, True))
    assert near.attempt.rolled.faces == far.attempt.rolled.faces
    assert (far.damage, far.ranged, far.fast_run) == (near.damage // 2, True, 0)


def test_savage_adds_two_for_each_six():
    assert rolled(holding(CORRA, "war-claw"), attack="war-claw").damage == 9 * (6 + 2)


def test_two_fast_attacks_earn_a_third_and_no_fourth():
    duellist, run, record = holding(CORRA, "dagger"), [], None
    for _ in range(3):
        record = rolled(duellist, record, attack="dagger")
        run.append((record.fast_run, can_be_followed(record)))
    assert run == [(1, True), (2, True), (3, False)]


@pytest.mark.parametrize(
    ("plan", "code"),
    [
        ({"skill": "sneak"}, "missing"),
        ({"instinct": "kinship"}, "missing"),
        ({"attack": "axe"}, "unknown_attack"),
        ({"attack": "dagger", "two_hands": True}, "no_option"),
        ({"attack": "dagger", "band": "far"}, "not_ranged"),
        ({"attack": "unarmed", "long_throw": True}, "not_thrown"),
        (WATCHING | {"toggles": ["luck"]}, "unknown_toggle"),
        ({"dice": 60, "keep": 3, "advantage": 2}, "too_many_dice"),
    ],
)
def test_refusals(plan, code):
    assert prepared(BRIN, **plan).code == code


def test_initiative_has_the_books_seven_pairings():
    assert {pairing.instinct: pairing.skill for pairing in INITIATIVE_PAIRINGS.values()} == {
        **{"protection": "wildcraft", "aggression": "sneak", "influence": "insight", "curiosity": "investigation"},
        **{"kinship": "awareness", "innovation": "craft", "perseverance": "fortitude"},
    }


@pytest.mark.parametrize(("attack", "covered"), [("dagger", False), ("unarmed", False), ("wand", True)])
def test_cover_can_count_against_a_focus_and_not_a_blade(attack, covered):
    assert make_roll(prepared(BRIN, attack=attack), (), lambda sides: 3).ranged is covered
