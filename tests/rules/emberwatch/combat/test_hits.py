from fractions import Fraction
from itertools import product

import pytest

from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.hits import Guard, Hit, hit_from
from rules.emberwatch.combat.soaking import outlook, prepare_soak
from rules.emberwatch.dice.pools import Rolled
from rules.emberwatch.dice.records import Record
from rules.emberwatch.house_rules import DEFAULT_RULES, HouseRules
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import decided, played, state_of


def under(state, condition, **more):
    return played(state, type="add_condition", condition=condition, **more)


def wight(**more):
    return Creature.of("Bog wight", hp=20, soak=6, speed=30, **{"resistances": {}, **more})


def test_three_boxes_defending_in_half_cover_with_a_dodge_roll_ten_dice():
    hit = {"type": "take_damage", "amount": 18, "boxes": 3, "defending": True, "cover": 2, "dodge": True}
    blow = decided(state_of("brin"), **hit).blow
    assert len(blow.soak.faces + blow.dodge.faces) == 10
    after = Sheet(played(state_of("brin"), **hit))
    assert (after.hp.current, after.soak.current) == (20 - (18 - 10), 13 - 3)


def test_infected_halves_the_soak_total():
    state = played(under(state_of("brin"), "infected"), type="take_damage", amount=18, boxes=4, soak_roll=19)
    assert state.wounds.damage == 9


def test_the_arithmetic_follows_the_order_of_the_rulings():
    state = under(under(state_of("brin"), "infected"), "vulnerable", severity=2)
    state = under(state, "fortified", aspect="physical", severity=3)
    rolls = {"vulnerable_roll": 7, "soak_roll": 8, "dodge_roll": 6}
    blow = decided(state, type="take_damage", amount=10, boxes=2, **rolls).blow
    assert blow.steps.parts == (
        ("Physical damage", 10),
        ("Vulnerable 2D", 7),
        ("Soak 2D", -8),
        ("Resistance", -3),
        ("Dodge 2D", -6),
        ("Infected halves the Soak", 9),
    )
    assert blow.loss == 17 - 17 // 2


def test_a_category_adds_to_its_subtype_with_no_box_spent():
    creature = wight(resistances={"elemental": 2, "fire": 1})
    losses = [
        prepare_soak(creature, Hit(amount=9, damage_type=kind), Guard(), DEFAULT_RULES).blow.loss for kind in KINDS
    ]
    assert losses == [6, 7, 7, 9]


KINDS = ("fire", "ice", "elemental", "physical")


def test_resistance_can_be_dice():
    prepared = prepare_soak(
        wight(resistances={"physical": 2}), Hit(amount=20), Guard(boxes=1), HouseRules(resistance="dice")
    )
    assert prepared.roll(lambda sides: 5).loss == 20 - 3 * 5


def test_an_immune_enemy_loses_nothing_and_spends_nothing():
    creature = wight(immunities=("nature",))
    blow = prepare_soak(creature, Hit(amount=9, damage_type="poison"), Guard(boxes=2), DEFAULT_RULES).roll(
        lambda sides: 1
    )
    assert blow.landed_on(creature) == creature


def test_resistance_below_zero_joins_the_attackers_pool():
    record = Record.of("attack", "Wand", Rolled(faces=(5, 2, 1), keep=2), damage_type="fire")
    assert hit_from(record, "Brin", wight(), lambda sides: 4).amount == 5 + 2
    assert hit_from(record, "Brin", wight(resistances={"fire": -1}), lambda sides: 4).amount == 5 + 4


def test_cover_does_not_count_against_a_blade():
    assert prepare_soak(wight(), Hit(amount=5, ranged=False), Guard(cover=1), DEFAULT_RULES).code == "no_cover"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"boxes": 14}, "has 13 Soak boxes left, and cannot commit 14."),
        ({"boxes": 2, "soak_roll": 13}, "2 Soak dice can total 2 to 12, but not 13."),
        ({"soak_roll": 3}, "This hit has no Soak dice, so they cannot total 3."),
    ],
)
def test_impossible_soak_is_refused(fields, message):
    assert decided(state_of("brin"), type="take_damage", amount=5, **fields).message.endswith(message)


def test_the_outlook_agrees_with_every_way_the_dice_can_fall():
    state = played(under(under(state_of("brin"), "infected"), "vulnerable"), type="lose_hp", amount=12)
    creature = Sheet(state).creature
    prepared = prepare_soak(creature, Hit(amount=7), Guard(boxes=3), DEFAULT_RULES)
    losses = [max(0, 7 + extra - sum(soak) // 2) for extra, *soak in product(range(1, 7), repeat=4)]
    odds = outlook(creature, prepared.blow, 3, 1)
    assert odds.expected_loss == Fraction(sum(losses), len(losses))
    assert odds.down == Fraction(sum(loss >= 8 for loss in losses), len(losses))
    assert odds.unhurt == Fraction(losses.count(0), len(losses))
