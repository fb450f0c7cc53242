"""Talents that reach beyond their holder's sheet: to a roll, an ally or a foe."""

import pytest
from django.core.management import call_command

from characters.access import seat_at
from dice.roller import Roller, RollOrder
from encounters.strip import strip_for
from rules.emberwatch.talents.counters import find_track
from rules.values import Refused
from sheets import quick, taking_back
from spells import casting
from tests.fixtures.cast import do, sheet
from tests.fixtures.encounters import WIGHT
from tests.fixtures.growth import problem


@pytest.fixture
def give(campaign, gail, brin):
    return lambda *keys: [do(gail, brin, type="grant_talent", talent=key, reason="So") for key in keys]


@pytest.fixture
def use(api, ann, brin, corra):
    return lambda key, **more: api(ann).post(f"/characters/{brin.pk}/talents/{key}/use", {"target": corra.pk} | more)


def left(character, key):
    return find_track(sheet(character).character, key, "").left


def test_a_bite_spends_a_use_and_is_poison_and_taking_it_back_refunds(give, ann, brin):
    give("venomous-bite")
    roll = Roller.for_character(seat_at(ann, brin.pk)).roll(RollOrder(attack="unarmed", toggles=["venomous-bite"]))
    assert (roll.record.damage_type, left(brin, "venomous-bite")) == ("poison", 1)
    taking_back.take_back(ann, roll.pk)
    assert left(brin, "venomous-bite") == 2


def test_rage_comes_from_wounds_and_felled_foes_and_buys_an_action(give, fight, ann, brin):
    give("adrenaline-surge", "blood-up")
    do(ann, brin, type="undo", entry=do(ann, brin, type="lose_hp", amount=1).receipt.entry)
    for _ in range(2):
        do(ann, brin, type="lose_hp", amount=1)
    rat = fight.add({"name": "Rat", "hp": 1, "soak": 0})
    fight("aim", ann, character=brin.pk, target=rat)
    quick.roll_at_target(seat_at(ann, brin.pk), RollOrder(attack="unarmed"))
    assert left(brin, "adrenaline-surge") == 3
    do(ann, brin, type="use_counter", talent="adrenaline-surge")
    reminders = strip_for(seat_at(ann, brin.pk)).left
    assert (reminders.actions.used, reminders.actions.most, reminders.reactions.left) == (1, 3, 0)
    call_command("verify")


def test_a_fall_that_is_taken_back_takes_its_rage_with_it(give, fight, ann, brin):
    give("adrenaline-surge", "blood-up")
    rat = fight.add({"name": "Rat", "hp": 1, "soak": 0})
    fight("aim", ann, character=brin.pk, target=rat)
    taking_back.take_back(ann, quick.roll_at_target(seat_at(ann, brin.pk), RollOrder(attack="unarmed")).pk)
    assert left(brin, "adrenaline-surge") == 0
    roll = Roller.for_character(seat_at(ann, brin.pk)).roll(RollOrder(attack="unarmed"))
    fight("send_roll", ann, roll=roll.pk, targets=[rat])
    settled = fight("settle", enemy=rat, incoming=fight.state.enemy(rat).incoming[0].id)
    assert left(brin, "adrenaline-surge") == 1
    fight("undo", revision=settled.undo)
    assert left(brin, "adrenaline-surge") == 0


def test_take_the_blow_moves_a_waiting_hit(give, use, fight, brin, corra):
    give("take-the-blow")
    assert problem(use("take-the-blow")) == "That hit is not waiting on Corra Flint."
    fight("attack", enemy=fight.wight.id, targets=[corra.pk], faces=(2, 3, 4, 1))
    assert use("take-the-blow").status_code == 200
    assert [each.data["amount"] for each in brin.prompts.filter(kind="hit")] == [9]
    assert not corra.prompts.filter(kind="hit").exists()
    assert left(brin, "take-the-blow") == 1


def test_a_rallying_cry_ends_shaken_or_else_inspires(give, use, ann, ben, brin, corra):
    give("rallying-cry")
    do(ben, corra, type="add_condition", condition="shaken")
    use("rallying-cry")
    assert sheet(corra).character.conditions == ()
    assert "you have 0" in problem(use("rallying-cry"))
    do(ann, brin, type="reset_counter", talent="rallying-cry")
    use("rallying-cry", aspect="insight")
    assert [(each.effect, each.rounds) for each in sheet(corra).character.conditions] == [("+2D on Insight", 1)]


def test_a_warning_gives_back_a_dodge_and_an_order_trades_it_for_an_action(give, use, fight, ben, brin, corra):
    give("mind-your-head", "on-my-word")
    assert "can still Dodge" in problem(use("mind-your-head"))
    assert left(brin, "mind-your-head") == 2
    do(ben, corra, type="take_damage", amount=13, dodge=True)
    use("mind-your-head")
    assert strip_for(seat_at(ben, corra.pk)).left.reactions.left == 1
    use("on-my-word")
    reminders = strip_for(seat_at(ben, corra.pk)).left
    assert (reminders.actions.left, reminders.reactions.left) == (3, 0)


@pytest.mark.parametrize(
    ("key", "condition", "rounds"),
    [("ambush-strike", "disoriented", 1), ("numbing-venom", "slowed", 2), ("cutting-remark", "shaken", 1)],
)
def test_a_talents_contest_leaves_its_condition(give, fight, dice, ann, brin, key, condition, rounds):
    contest = {"character": brin.pk, "enemy": fight.wight.id, "maneuver": key}
    with pytest.raises(Refused, match="Talent"):
        fight("contest", ann, **contest)
    give(key)
    dice.queue(*[1] * fight.wight.block.dice, *[5] * 12)
    fight("contest", ann, **contest)
    assert [(each.key, each.rounds) for each in fight.wight.conditions] == [(condition, rounds)]


@pytest.mark.parametrize("wins", [True, False])
@pytest.mark.parametrize(
    ("key", "skill", "bonus", "marker"),
    [
        ("horned-charge", "Brawling", False, "Pushed 5 feet"),
        ("parley", "Persuasion", True, "Listening"),
        ("tripwire", "Craft", True, "Stopped"),
    ],
)
def test_a_talents_contest_marks_only_a_foe_that_loses(give, fight, dice, ann, brin, key, skill, bonus, marker, wins):
    give(key)
    theirs, ours = (1, 5) if wins else (5, 1)
    dice.queue(*[theirs] * fight.wight.block.dice, *[ours] * 12)
    fight("contest", ann, character=brin.pk, enemy=fight.wight.id, maneuver=key)
    assert [each.name for each in fight.wight.wounds.markers] == [marker] * wins
    makeup = brin.rolls.latest("pk").record.makeup
    assert skill in makeup
    if bonus:
        assert f"{key.title()} 2" in makeup
        assert left(brin, key) == 0


def test_a_cutting_remark_runs_out(give, fight, ann, brin):
    give("cutting-remark")
    contest = {"character": brin.pk, "enemy": fight.wight.id, "maneuver": "cutting-remark"}
    fight("contest", ann, **contest)
    fight("contest", ann, **contest, skill="sneak")
    with pytest.raises(Refused, match="no use of Cutting Remark left"):
        fight("contest", ann, **contest)


def test_quills_leave_a_die_of_damage_on_a_foe(give, fight, dice, web, ann, brin):
    give("quills")
    url = f"{brin.get_absolute_url()}talents/quills/use/"
    assert WIGHT["name"] in web(ann).get(url).text
    dice.queue(4)
    web(ann).post(url, {"enemy": fight.wight.id})
    assert [each.hit.text for each in fight.wight.incoming] == ["4 Physical from Quills"]


def test_a_casting_spends_the_talent_that_it_draws_on(give, gail, ann, brin):
    do(gail, brin, type="set_rank", skill="primacy", rank=2, reason="So")
    give("ride-the-storm")
    spell = {"effects": ["heal"], "form": "touch", "range": "touch", "potency": 1, "skill": "primacy"}
    roll = casting.cast(seat_at(ann, brin.pk), casting.CastOrder(**spell, toggles=["ride-the-storm"]))
    assert "Ride the Storm 3" in roll.record.makeup
    assert left(brin, "ride-the-storm") == 0
