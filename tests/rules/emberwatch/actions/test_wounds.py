import pytest

from rules.emberwatch.book import Book
from rules.emberwatch.house_rules import HouseRules
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import decided, played, solo_table, state_of


@pytest.mark.parametrize(("amount", "status"), [(19, "up"), (20, "unconscious"), (39, "dying"), (40, "dead")])
def test_falling(amount, status):
    assert Sheet(played(state_of("brin"), type="take_damage", amount=amount)).status == status


def test_the_dying_bleed_until_healed_and_new_damage_restarts_it():
    state = played(played(state_of("brin"), type="lose_hp", amount=25), type="end_turn")
    assert Sheet(state).hp.current == -6
    state = played(played(state, type="heal", amount=2), type="end_turn")
    assert (Sheet(state).hp.current, Sheet(state).status) == (-4, "stable")
    assert Sheet(played(state, type="take_damage", amount=1, boxes=1)).status == "stable"
    assert Sheet(played(state, type="take_damage", amount=1)).status == "dying"
    assert [Sheet(played(state, type="heal", amount=n)).status for n in (4, 5)] == ["unconscious", "up"]


def test_the_dead_stay_dead():
    dead = played(played(state_of("brin"), type="lose_hp", amount=39), type="end_turn")
    assert Sheet(played(dead, type="award_xp", amount=100)).status == "dead"
    assert decided(dead, type="heal", amount=50).code == decided(dead, type="rest", recovery="heal").code == "dead"


def test_the_unconscious_cannot_dodge():
    down = played(state_of("brin"), type="lose_hp", amount=20)
    assert decided(down, type="take_damage", amount=3, dodge=True).code == "not_conscious"


def test_temporary_boxes_go_first_and_repair_does_not_bring_them_back():
    state = played(state_of("brin"), type="set_temporary_soak", boxes=3)
    state = played(state, type="take_damage", amount=1, boxes=5)
    assert (Sheet(state).soak.current, state.wounds.soak_spent["temporary"]) == (11, 3)
    rested = Sheet(played(state, type="rest", recovery="repair"))
    assert (rested.soak.current, rested.soak.maximum.total) == (13, 13)


@pytest.mark.parametrize(("refill", "left"), [("repair", 9), ("fight-end", 13)])
def test_the_end_of_a_fight_refills_soak_only_by_the_house_rule(refill, left):
    state = played(state_of("brin"), type="take_damage", amount=1, boxes=4)
    table = solo_table(book=Book(HouseRules(soak_refill=refill)))
    assert Sheet(played(state, table, type="end_fight")).soak.current == left


def test_defending_doubles_the_dice_of_later_hits():
    state = played(state_of("brin"), type="defend")
    assert decided(state, type="take_damage", amount=9, boxes=2).blow.soak.dice == 4


def test_the_unconscious_are_not_defending():
    down = played(state_of("brin"), type="lose_hp", amount=20)
    assert decided(down, type="take_damage", amount=3, boxes=1, defending=True).code == "not_conscious"
