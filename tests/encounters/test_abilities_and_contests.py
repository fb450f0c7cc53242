"""What enemies do besides damage, contests against their pools, and objects."""

import pytest
from django.urls import reverse

from tests.fixtures.cast import do
from tests.fixtures.encounters import WIGHT
from tests.fixtures.spellcasting import codes, ok

HAG = WIGHT | {
    "name": "Hag",
    "attacks": [
        {"name": "Nails", "dice": 3, "area": False, "inflicts": {"key": "infected", "rounds": 2}},
        {"name": "Fumes", "dice": 3, "area": True, "ranged": True},
        {"name": "Brew", "dice": 3, "does": "heal"},
        {"name": "Glare", "dice": 3, "does": "condition", "inflicts": {"key": "frightened"}, "potency": 2},
        {"name": "Hair", "dice": 3, "does": "condition", "marker": "Grappled"},
    ],
}
RESIST = {"skill": "willpower", "instinct": "aggression"}


@pytest.fixture
def hag(fight):
    return fight.add(HAG)


def test_a_blow_brings_a_condition_that_is_resisted_against_the_default_pool(fight, hag, as_brin, dice):
    dice.queue(5, 5, 5, 1)
    fight("attack", enemy=hag, targets=[as_brin.id], faces=(1, 2, 3))
    hit, spell = (each["data"] for each in as_brin.waiting)
    assert (hit["amount"], spell["working"]["control"], as_brin.sheet["conditions"]) == (6, 15, [])
    dice.queue(*[1] * 6)
    held = ok(as_brin.answer(resistance=RESIST))["sheet"]["conditions"]
    assert [(each["key"], each["rounds"], each["to_beat"]) for each in held] == [("infected", 2, 15)]


def test_only_an_area_reaches_several_and_cover_is_no_help(fight, hag, gm_for_brin, corra):
    both = [gm_for_brin.id, corra.pk]
    assert codes(gm_for_brin.order("attack", enemy=hag, targets=both)) == ["too_many_targets"]
    fight("attack", enemy=hag, attack=1, targets=[gm_for_brin.id])
    assert codes(gm_for_brin.soak(cover=2)) == ["no_cover"]
    fight("attack", enemy=hag, attack=1, targets=both)
    assert corra.prompts.filter(kind="hit").count() == 1


def test_an_enemy_heals_its_own_side_and_never_by_a_volley(fight, hag, gm_for_brin):
    fight("hurt_enemy", enemy=fight.wight.id, amount=10)
    fight("attack", enemy=hag, attack=2, targets=[fight.wight.id], faces=(1, 2, 3))
    fight("settle_all")
    assert fight.wight.wounds.damage == 4
    assert codes(gm_for_brin.order("attack_twice", enemy=hag, attack=2)) == ["no_target"]


def test_an_enemys_spell_can_be_dispelled_and_taken_back(fight, hag, as_brin):
    for _ in range(2):
        fight("attack", enemy=hag, attack=3, targets=[as_brin.id], faces=(4, 4, 4))
        assert [each["to_beat"] for each in ok(as_brin.answer())["sheet"]["conditions"]] == [12]
    fight("undo_attack", enemy=hag)
    assert as_brin.waiting == []
    ok(as_brin.send(ok(as_brin.cast("dispel")), as_brin.id))
    assert ok(as_brin.answer())["sheet"]["conditions"] == []


def test_a_character_breaks_an_enemys_hold_with_an_action(fight, hag, as_brin, dice):
    fight("attack", enemy=hag, attack=4, targets=[as_brin.id], faces=(1, 1, 1))
    assert [each["name"] for each in ok(as_brin.answer())["sheet"]["markers"]] == ["Grappled"]
    dice.queue(*[6] * 6)
    assert ok(as_brin.act("break_free", marker="grappled", **RESIST))["sheet"]["markers"] == []
    assert as_brin.left["actions"]["used"] == 1


def test_the_stat_block_form_keeps_an_ability(campaign, web, gail):
    row = {
        "name": "Glare",
        "dice": 3,
        "does": "condition",
        "area": "yes",
        "inflicts.key": "charmed",
        "inflicts.rounds": 2,
    }
    form = {"name": "Hag", "hp": 9} | {f"attack0.{name}": value for name, value in row.items()}
    path = f"/campaigns/{campaign.pk}/encounter/stat-blocks"
    web(gail).post(f"{path}/new/", form)
    saved = campaign.stat_blocks.get()
    assert saved.block.attacks[0].text == "3k3, area, Charmed (2 rounds)"
    assert '<option value="charmed" selected>' in web(gail).get(f"{path}/{saved.pk}/").text


def test_a_grapple_must_beat_the_enemys_own_pool_which_can_break_it(fight, as_corra, dice):
    # Corra has Brawling 2 and Aggression 4.
    grapple = {"character": as_corra.id, "enemy": fight.wight.id, "maneuver": "grapple"}
    for faces, markers in (([4, 4, 4, 1, 1, 1], []), ([5, 4, 4, 1, 1, 1], ["Grappled"])):
        dice.queue(4, 4, 4, 1)
        board = ok(as_corra.order("contest", **grapple, faces=faces))["encounter"]
        assert [each["name"] for each in board["enemies"][0]["markers"]] == markers
    assert as_corra.left["actions"]["used"] == 2
    fight("break_free", enemy=fight.wight.id, marker="Grappled", faces=(5, 4, 4, 1))
    assert fight.wight.wounds.markers == ()


def test_knockback_takes_its_weapon_and_no_action_and_is_soon_forgotten(fight, as_corra, gail, corra, dice):
    knockback = {"character": as_corra.id, "enemy": fight.wight.id, "maneuver": "knockback"}
    assert codes(as_corra.order("contest", **knockback)) == ["no_weapon"]
    hammer = do(gail, corra, type="grant_item", item="hammer").seat.state.items[-1].id
    ok(as_corra.act("place_item", item=hammer, place="hand"))
    dice.queue(1, 1, 1, 1, *[5] * 9)
    assert "is Pushed 5 feet" in ok(as_corra.order("contest", **knockback))["message"]
    assert as_corra.left["actions"]["used"] == 1
    fight("add_marker", enemy=fight.wight.id, marker="On fire")
    fight("next_round")
    assert [each.name for each in fight.wight.wounds.markers] == ["On fire"]


def test_force_is_resisted_with_the_enemys_pool(fight, as_brin):
    ok(as_brin.strike(ok(as_brin.cast("force", potency=3)), fight.wight.id, settle=True))
    assert [each.name for each in fight.wight.wounds.markers] == ["Moved 3 yards"]


def test_two_characters_play_a_best_of_three_with_no_retyping(campaign, web, ben, as_brin, as_corra):
    hers = ok(as_brin.roll(skill="sneak", instinct="curiosity"))
    first = ok(as_corra.roll(skill="awareness", instinct="protection", against=hers["id"], best_of=3))
    assert "Roll 2 of 3 against Brin Underbough" in web(ben).get(f"/rolls/{first['id']}/").text
    ok(as_corra.roll(skill="awareness", instinct="protection", follows=first["id"]))
    opponent = campaign.rolls.first().record.attempt.opponent
    assert (len(opponent.faces), opponent.keep) == (9, 4)  # Sneak 4, Curiosity 4 and her coat.


def add_door(fight, **figures):
    fight("add_object", **{"name": "Door", "threshold": 20} | figures)
    return fight.state.objects[-1].id


def test_one_blow_must_meet_an_objects_threshold(battlefield, as_corra):
    door = add_door(battlefield)
    for faces, condition in (([5, 5, 5], "Whole"), ([6, 5, 5, 4], "Broken")):
        roll = ok(as_corra.roll(attack="sword", faces=[*faces, *[1] * 9][:9]))
        line = ok(as_corra.strike(roll, door))["encounter"]["objects"][0]
        assert (line["condition"], line["threshold"]) == (condition, None)


def test_magic_must_meet_an_objects_resistance(battlefield, as_brin):
    door = add_door(battlefield, bulk="Strong", intent="Strong")
    assert battlefield.state.object(door).resistance == 26
    assert "resists" in ok(as_brin.strike(ok(as_brin.cast("temper", faces=[5] * 6)), door))["message"]
    ok(as_brin.strike(ok(as_brin.cast("temper", potency=3)), door))
    assert battlefield.state.object(door).threshold == 14
    ok(as_brin.strike(ok(as_brin.cast("blast", potency=3, damage_faces=[5, 5, 4])), door))
    assert battlefield.state.object(door).destroyed
    ok(as_brin.strike(ok(as_brin.cast("mend")), door))
    assert not battlefield.state.object(door).destroyed
    assert codes(as_brin.strike(ok(as_brin.cast("heal")), door)) == ["nothing_to_send"]


def test_a_hidden_object_is_unknown_to_players(battlefield, as_corra):
    door = add_door(battlefield, hidden=True)
    assert as_corra.board["objects"] == []
    assert codes(as_corra.strike(ok(as_corra.roll(attack="sword")), door)) == ["not_in_fight"]


def test_taking_a_roll_back_lifts_its_marker_and_mends_what_it_broke(fight, as_corra, web, gail, dice):
    door = add_door(fight, threshold=3)
    ok(as_corra.strike(ok(as_corra.roll(attack="sword")), door))
    dice.queue(1, 1, 1, 1, *[5] * 6)
    ok(as_corra.order("contest", character=as_corra.id, enemy=fight.wight.id, maneuver="trip"))
    assert fight.wight.wounds.markers and fight.state.object(door).destroyed
    for roll in as_corra.character.rolls.all():
        web(gail).post(reverse("sheets:take_back", args=[roll.pk]))
    assert not fight.wight.wounds.markers and not fight.state.object(door).destroyed
