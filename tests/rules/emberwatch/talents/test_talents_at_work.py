"""Each of the book's Talents, and each kind of modifier, as it counts on Brin's sheet and in her rolls."""

import re

import pytest

from rules.emberwatch.dice.roll_plans import RollPlan, prepare
from rules.emberwatch.magic.casting import Design, damage_types, what_if
from rules.emberwatch.magic.spell_rolls import OwnDice, cast, echo
from rules.emberwatch.modifiers import STATS
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents import counters
from rules.emberwatch.talents.prerequisites import talent_keys
from rules.emberwatch.talents.starter import STARTER_TALENTS, suiting
from rules.emberwatch.talents.talent import TALENTS, TakenTalent, Talent
from tests.fixtures.cast import decided, played, state_of

BURST = Design(effects=["blast"], form="burst", size=10, range="close", potency=1, spare_allies=True)
HEAL = Design(effects=["heal"], form="touch", range="touch", potency=1)


def brin(*talents, choice=None, **changes):
    held = (TakenTalent(talent=TALENTS[each] if isinstance(each, str) else each, choice=choice) for each in talents)
    return state_of("brin", talents=tuple(held), **changes)


def pool(state, **plan):
    rolled = prepare(Sheet(state), RollPlan(**plan)).pool
    return rolled.dice, rolled.keep


def control(state):
    rolled = what_if(Sheet(state), HEAL).control.pool
    return rolled.dice, rolled.keep


# The modifier, how to read its figure, and that figure without and with it.
EFFECTS = [
    ({"stat": "hp", "amount": 5}, lambda s: Sheet(s).hp.current, 20, 25),
    ({"stat": "soak", "amount": 2}, lambda s: Sheet(s).soak.current, 13, 15),
    ({"stat": "speed", "amount": -5}, lambda s: Sheet(s).speed.total, 25, 20),
    ({"stat": "jumps", "amount": 10}, lambda s: [each.total for each in Sheet(s).jumps], [10, 30, 5], [20, 40, 15]),
    ({"stat": "swim", "amount": 10}, lambda s: Sheet(s).swim.total, 12, 22),
    ({"stat": "full_swim"}, lambda s: Sheet(s).swim.total, 12, 25),
    ({"stat": "resistance", "target": "elemental"}, lambda s: Sheet(s).resistance_to("ice").total, 0, 1),
    (
        {"stat": "skill_dice", "target": "insight"},
        lambda s: pool(s, skill="insight", instinct="curiosity"),
        (7, 4),
        (8, 4),
    ),
    (
        {"stat": "skill_keep", "target": "insight"},
        lambda s: pool(s, skill="insight", instinct="curiosity"),
        (7, 4),
        (7, 5),
    ),
    ({"stat": "skill_keep", "target": "sneak"}, lambda s: pool(s, skill="craft", instinct="curiosity"), (6, 3), (6, 3)),
    ({"stat": "attack_dice", "target": "melee"}, lambda s: pool(s, attack="2-melee"), (5, 2), (6, 2)),
    ({"stat": "attack_keep", "target": "brawling"}, lambda s: pool(s, attack="unarmed"), (2, 3), (2, 4)),
    ({"stat": "control_dice", "target": "soulsong"}, control, (6, 3), (7, 3)),
    ({"stat": "control_keep"}, control, (6, 3), (6, 4)),
    ({"stat": "resources_dice"}, lambda s: pool(s, kind="resources", instinct="influence"), (3, 4), (4, 4)),
    ({"stat": "resources_keep"}, lambda s: pool(s, kind="resources", instinct="influence"), (3, 4), (3, 5)),
    ({"stat": "actions"}, lambda s: Sheet(s).actions.total, 2, 3),
    ({"stat": "reactions"}, lambda s: Sheet(s).reactions.total, 1, 2),
    ({"stat": "recovery_actions"}, lambda s: Sheet(s).recovery_actions.total, 1, 2),
    (
        {"stat": "spell_damage", "target": "veilcraft", "damage_type": "fire"},
        lambda s: "fire" in damage_types(Sheet(s), "veilcraft"),
        False,
        True,
    ),
]


@pytest.mark.parametrize(("modifier", "figure", "without", "with_it"), EFFECTS, ids=[row[0]["stat"] for row in EFFECTS])
def test_a_modifier_counts(modifier, figure, without, with_it):
    assert figure(brin()) == without
    assert figure(brin(Talent(key="x", name="X", modifiers=[modifier]))) == with_it


def test_no_kind_of_modifier_goes_untested():
    assert {row[0]["stat"] for row in EFFECTS} | {"spell_shaping", "spell_echo"} == STATS.keys()


def test_the_passive_talents():
    assert Sheet(brin("armored")).soak.maximum.total == 13 + 6
    assert Sheet(brin("arcane-charm")).resistance_to("arcane").total == 2
    assert Sheet(brin("aquatic")).swim.total == 25
    assert not TALENTS["absent-minded-scholar"].modifiers


@pytest.mark.parametrize("key", ["air-strike", "ambush-strike"])
def test_a_strike_adds_two_dice_only_when_switched_on(key):
    assert pool(brin(key), attack="2-melee") == (5, 2)
    assert pool(brin(key), attack="2-melee", toggles=[key]) == (7, 2)


@pytest.mark.parametrize(
    ("key", "keep", "raised"), [("arcane-sense", 3, 4), ("arcane-archivist", 5, 6), ("arcane-archivist", 6, 6)]
)
def test_a_scholar_keeps_one_more(key, keep, raised):
    state = brin(key, keeps={"arcana": keep})
    assert pool(state, skill="arcana", instinct="curiosity") == (7, keep)
    assert pool(state, skill="arcana", instinct="curiosity", toggles=[key]) == (7, raised)


def test_arcane_shaping_costs_five_and_then_nothing():
    plain = what_if(Sheet(brin()), BURST.but(spare_allies=False)).difficulty.total
    assert what_if(Sheet(brin("arcane-shaping")), BURST).difficulty.total == plain + 5
    assert what_if(Sheet(brin("arcane-shaping", "arcane-shaping")), BURST).difficulty.total == plain


def test_arcane_echo_repeats_a_spell_once():
    def six(sides):
        return 6

    sheet = Sheet(brin("arcane-echo"))
    first = cast(what_if(sheet, HEAL), "", OwnDice(), six)
    again = echo(sheet, first, OwnDice(), six)
    assert again.healing == 6
    assert echo(sheet, again, OwnDice(), six).code == "echoed"
    assert echo(Sheet(brin()), first, OwnDice(), six).code == "no_echo"


def test_adrenaline_surge_takes_three_rage_tokens():
    rage = {"talent": "adrenaline-surge"}
    state = played(brin("adrenaline-surge"), type="gain_counter", amount=2, **rage)
    assert decided(state, type="use_counter", **rage).message.endswith("takes 3 of its Rage tokens, and you have 2.")
    state = played(played(state, type="gain_counter", **rage), type="use_counter", **rage)
    assert state == brin("adrenaline-surge")


def test_adaptive_defense_changes_once_at_a_rest():
    change = {"type": "change_choice", "talent": "adaptive-defense"}
    state = brin("adaptive-defense", choice="ice")
    assert decided(state, **change, choice="fire").code == "needs_rest"
    state = played(state, type="rest", recovery="heal")
    assert decided(state, **change, choice="physical").code == "talent_choice"
    state = played(state, **change, choice="fire")
    assert [Sheet(state).resistance_to(kind).total for kind in ("ice", "fire")] == [0, 2]
    assert decided(state, **change, choice="ice").code == "needs_rest"


def test_uses_come_back_at_their_own_moment():
    each_rest, each_scene = "venomous-bite", "finishing-blow"

    def left(state):
        return [counters.find_track(state, key, "").left for key in (each_rest, each_scene)]

    state = brin(STARTER_TALENTS[each_rest], STARTER_TALENTS[each_scene])
    assert decided(state, type="gain_counter", talent=each_rest).code == "counter_full"
    spent = played(played(state, type="use_counter", talent=each_rest), type="use_counter", talent=each_scene)
    assert left(spent) == [1, 0]
    assert left(counters.after_scene(spent)) == [1, 1]
    assert left(played(spent, type="end_fight")) == left(spent)
    assert left(played(spent, type="rest", recovery="heal")) == [2, 1]
    assert left(played(spent, type="reset_counter", talent=each_rest)) == [2, 0]


def test_the_starter_set_is_broad_and_needs_nothing_outside_itself():
    talents = STARTER_TALENTS.values()
    general = [talent for talent in talents if "species" not in talent.types]
    assert len(talents) - len(general) == 21
    assert len(general) >= 80
    assert sum(not {"action", "reaction"}.isdisjoint(talent.types) for talent in general) >= 30
    assert all(talent.suits for talent in talents if "species" in talent.types)
    assert set(talent_keys(key for talent in talents for key in talent.requires)) <= {*STARTER_TALENTS, *TALENTS}
    assert not STARTER_TALENTS.keys() & TALENTS.keys()


@pytest.mark.parametrize("species", ["Mouse", "field mice", "Mousefolk"])
def test_a_typed_species_finds_its_talents(species):
    assert [each.name for each in suiting(species, STARTER_TALENTS.values())] == [
        "Keen Nose",
        "Sharp Ears",
        "Slip Through",
    ]


def test_situational_resistance_counts_in_a_hit_only_when_switched_on():
    state, hit = brin(STARTER_TALENTS["shut-tight"]), {"type": "take_damage", "amount": 18, "damage_type": "physical"}
    assert Sheet(played(state, **hit)).hp.current == 2
    assert Sheet(played(state, **hit, situations=["shut in your shell"])).hp.current == 20


@pytest.mark.parametrize("talent", STARTER_TALENTS.values(), ids=STARTER_TALENTS)
def test_the_bonuses_that_a_starter_talent_names_are_its_modifiers(talent):
    named = {int(amount) for amount in re.findall(r"\+(\d+)", talent.description.replace("one extra", "+1"))}
    assert named == {each.amount for each in talent.modifiers if each.amount > 0 and not each.damage_type}


def with_switch(key, **plan):
    return lambda state: pool(state, **plan, toggles=[key] if state.talents else [])


@pytest.mark.parametrize(
    ("key", "read", "gain"),
    [
        ("hard-shell", lambda s: (Sheet(s).soak.current, Sheet(s).speed.total), (8, -5)),
        ("stout-heart", lambda s: (Sheet(s).hp.current,), (15,)),
        ("webbed-feet", lambda s: (Sheet(s).swim.total,), (10,)),
        ("spring-legs", lambda s: [each.total for each in Sheet(s).jumps], (10, 10, 10)),
        ("winter-coat", lambda s: [Sheet(s).resistance_to(each).total for each in ("ice", "fire")], (2, 0)),
        ("tooth-and-claw", lambda s: pool(s, attack="unarmed"), (0, 1)),
        ("good-credit", lambda s: (Sheet(s).resources.dice_rolled, Sheet(s).resources.dice_kept), (0, 1)),
        ("finishing-blow", with_switch("finishing-blow", attack="2-melee"), (4, 4)),
        ("honest-face", with_switch("honest-face", skill="persuasion", instinct="influence"), (2, 0)),
        ("steady-stitches", with_switch("steady-stitches", skill="medicine", instinct="kinship"), (0, 1)),
    ],
)
def test_a_starter_talent_gives_what_its_words_say(key, read, gain):
    without, having = read(brin()), read(brin(STARTER_TALENTS[key]))
    assert tuple(after - before for before, after in zip(without, having, strict=True)) == gain
