"""Who can act, what an Action is spent on, and the GM's `anyway`."""

import pytest

from tests.fixtures.cast import do, sheet
from tests.fixtures.spellcasting import codes, ok


@pytest.mark.parametrize("damage", [20, 25, 40])
def test_the_fallen_take_no_action_but_can_still_roll_a_check(campaign, as_brin, damage):
    ok(as_brin.act("lose_hp", amount=damage))
    for refused in (as_brin.cast("heal", "touch"), as_brin.roll(attack="wand"), as_brin.act("defend")):
        assert codes(refused) == ["not_conscious"]
    assert as_brin.sheet["hp"]["current"] == 20 - damage
    ok(as_brin.roll(skill="fortitude", instinct="kinship"))
    ok(as_brin.roll(dice=3))


def test_the_immobilized_have_no_actions_but_dodge_and_struggle(fight, as_brin):
    ok(as_brin.act("add_condition", condition="immobilized", to_beat=99))
    refused = (as_brin.act("defend"), as_brin.roll(attack="wand"), as_brin.cast("heal"))
    assert [codes(each) for each in refused] == [["immobilized"]] * 3
    assert codes(as_brin.order("sprint", fighter=as_brin.id)) == ["immobilized"]
    ok(as_brin.act("take_damage", amount=3, dodge=True))
    ok(as_brin.act("resist_condition", condition="immobilized", skill="might", instinct="kinship"))


def test_the_strip_offers_the_dying_nothing(fight, as_brin):
    ok(as_brin.act("lose_hp", amount=25))
    assert [as_brin.left[each]["most"] for each in ("actions", "reactions", "spells", "free_actions")] == [0] * 4


def test_only_the_gm_can_say_anyway(fight, as_brin, gm_for_brin):
    ok(as_brin.act("lose_hp", amount=25))
    assert codes(as_brin.roll(attack="wand", anyway=True)) == codes(gm_for_brin.roll(attack="wand"))
    ok(gm_for_brin.roll(attack="wand", anyway=True))
    ok(gm_for_brin.cast("heal", anyway=True))
    ok(gm_for_brin.act("defend", anyway=True))


def test_a_fallen_enemy_attacks_only_if_the_gm_insists(fight, gm_for_brin):
    attack = {"enemy": fight.wight.id, "targets": [gm_for_brin.id]}
    fight("hurt_enemy", enemy=fight.wight.id, amount=20)
    assert codes(gm_for_brin.order("attack", **attack)) == ["not_conscious"]
    assert codes(gm_for_brin.order("defend", enemy=fight.wight.id)) == ["not_conscious"]
    ok(gm_for_brin.order("attack", **attack, anyway=True))


def test_a_page_offers_anyway_to_the_gm_alone(campaign, web, ann, gail, brin):
    do(ann, brin, type="lose_hp", amount=25)
    path, defend = brin.get_absolute_url(), {"type": "defend"}
    assert "Do it anyway" not in web(ann).post(path, defend).text
    assert "type=defend&amp;anyway=yes" in web(gail).post(path, defend).text
    web(gail).post(path, {"do": "type=defend&anyway=yes"})
    assert sheet(brin).character.wounds.defending


def test_two_dagger_attacks_earn_a_free_third_and_no_fourth(fight, as_brin):
    seen = []
    for _ in range(4):
        ok(as_brin.roll(attack="dagger"))
        left = as_brin.left
        seen.append((left["actions"]["used"], left["fast_earned"], left["fast_used"]))
    assert seen == [(1, False, False), (2, True, False), (2, False, True), (3, False, True)]


def test_another_weapon_breaks_a_run_of_fast_attacks(fight, as_brin):
    for weapon in ("dagger", "wand", "dagger", "dagger"):
        ok(as_brin.roll(attack=weapon))
    assert (as_brin.left["actions"]["used"], as_brin.left["fast_earned"]) == (4, True)


def test_a_retry_a_draw_a_reload_and_a_disarm_each_take_an_action_of_this_round(fight, as_brin, gm_for_brin):
    crossbow = ok(gm_for_brin.act("grant_item", item="crossbow"))["sheet"]["items"][-1]["id"]
    ok(as_brin.act("add_condition", condition="charmed", to_beat=99))
    ok(as_brin.act("reload", item=crossbow, loaded=False))
    steps = (
        lambda: as_brin.act("resist_condition", condition="charmed", skill="willpower", instinct="kinship"),
        lambda: as_brin.act("place_item", item=crossbow, place="hand"),
        lambda: as_brin.act("reload", item=crossbow),
        lambda: as_brin.roll(skill="melee", instinct="kinship", label="Disarm"),
    )
    for used, step in enumerate(steps, 1):
        ok(step())
        assert as_brin.left["actions"]["used"] == used
    fight("next_round")
    assert as_brin.left["actions"]["used"] == 0


def test_sprint_takes_both_actions_and_covers_three_times_speed(fight, as_brin):
    feet = 3 * as_brin.sheet["speed"]
    assert f"up to {feet} feet" in ok(as_brin.order("sprint", fighter=as_brin.id))["message"]
    ok(as_brin.order("mark", fighter=as_brin.id, free_actions=1))
    assert (as_brin.left["actions"]["used"], as_brin.left["free_actions"]) == (2, {"used": 1, "most": 1})


def test_a_conditional_action_is_held_until_its_trigger_or_the_rounds_end(fight, as_brin, gm_for_brin):
    ok(as_brin.order("declare_conditional", fighter=as_brin.id, text="If it flees, I shoot"))
    assert gm_for_brin.board["heroes"][0]["conditional"] == "If it flees, I shoot"
    assert as_brin.left["actions"]["used"] == 1
    ok(as_brin.order("trigger_conditional", fighter=as_brin.id))
    ok(as_brin.roll(attack="wand"))
    assert as_brin.left["actions"]["used"] == 1
    ok(as_brin.order("declare_conditional", fighter=as_brin.id, text="Again"))
    fight("next_round")
    assert codes(as_brin.order("trigger_conditional", fighter=as_brin.id)) == ["nothing_held"]


def test_end_fight_ends_one_that_is_still_at_initiative(battlefield, gm_for_brin, campaign, brin):
    battlefield.add()
    battlefield("call_initiative", preset="ambushed")
    ok(gm_for_brin.client.post(f"/campaigns/{campaign.pk}/moments", {"moment": "fight_end"}))
    assert battlefield.state.stage == "setup" and not brin.prompts.exists()


def test_the_fallen_cannot_use_a_talent_that_is_a_reaction(campaign, as_brin):
    surge = {"talent": "adrenaline-surge"}
    ok(as_brin.act("pick_talent", **surge))
    ok(as_brin.act("lose_hp", amount=20))
    ok(as_brin.act("gain_counter", **surge, amount=3))
    assert codes(as_brin.act("use_counter", **surge)) == ["not_conscious"]
    ok(as_brin.act("heal", amount=1))
    ok(as_brin.act("use_counter", **surge))


@pytest.mark.parametrize("kit", [False, True])
def test_stabilizing_an_ally_takes_an_action(fight, as_brin, as_corra, gm_for_brin, kit):
    ok(gm_for_brin.act("grant_item", item="healers-kit"))
    ok(as_corra.act("lose_hp", amount=27))
    ok(as_brin.client.post(f"{as_brin.path}/stabilize", {"target": as_corra.id, "use_kit": kit}))
    assert (as_corra.sheet["status"], as_brin.left["actions"]["used"]) == ("stable", 1)


def test_an_undone_death_keeps_its_initiative(fight, as_brin, web, ann, brin, dice):
    ogre = fight.add(block={"name": "Ogre", "hp": 9, "attacks": [{"name": "Club", "dice": 8}]})
    dice.queue(*[6] * 8)
    fight("attack", enemy=ogre, targets=[brin.pk])
    rolled = ok(as_brin.soak(boxes=0))
    ok(as_brin.client.post(f"{as_brin.path}/soak/{rolled['id']}/apply", {}))
    assert as_brin.sheet["status"] == "dead"
    fight("mark", fighter=ogre, reactions=1)
    fight("undo_attack", enemy=ogre)
    assert (fight.state.hero(brin.pk).initiative, fight.state.phase.fighters) == (20, [brin.pk])

    killed = ok(as_brin.act("lose_hp", amount=99))["entry"]
    fight("next_round")
    ok(as_brin.act("undo", entry=killed))
    assert "Initiative 20" in web(ann).get(brin.get_absolute_url()).text


def test_a_felled_enemy_that_is_given_back_keeps_its_phase(fight, as_corra, web, ben):
    sword = next(each["key"] for each in as_corra.sheet["attacks"] if each["weapon"] == "sword")
    attack = ok(as_corra.roll(kind="attack", attack=sword, faces=[6] * 9))
    ok(as_corra.strike(attack, fight.wight.id, settle=True))
    assert not fight.wight.up
    web(ben).post(f"/rolls/{attack['id']}/take-back/")
    assert (fight.state.groups, [phase.key for phase in fight.state.phases]) == ({1: 15}, ["early", "enemies", "late"])


@pytest.mark.parametrize("page", ["break-free", "contest", "conditional-action"])
def test_a_drawer_with_nothing_to_offer_warns(web, ann, brin, page):
    shown = web(ann).get(f"/characters/{brin.pk}/{page}/", follow=True).text
    assert ('"toast warning"' in shown, '"toast success"' in shown) == (True, False)
