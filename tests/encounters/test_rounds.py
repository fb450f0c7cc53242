import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import collection
from characters.access import seat_at
from encounters.strip import strip_for
from party import membership
from rules.values import Refused
from tests.fixtures.cast import do, sheet
from tests.fixtures.play import cast_by


def strip(character):
    return strip_for(seat_at(character.owner, character.pk))


def test_everyone_rolls_the_pairing_and_the_rest_are_rolled_for(battlefield, api, dice, ann, brin, corra):
    battlefield.add(count=3)
    dice.queue(5, 4, 3, 1)
    battlefield("call_initiative", preset="ambushing")
    assert battlefield.state.groups == {1: 12}
    rolls = f"/characters/{brin.pk}/rolls"
    api(ann).post(rolls, {"kind": "initiative", "skill": "craft", "instinct": "curiosity"})
    assert strip(brin).hero.initiative is None
    call = brin.prompts.get(kind="roll").data["call"]
    first = api(ann).post(rolls, {"call": call}).json()
    api(ann).post(rolls, {"kind": "initiative", "skill": "sneak", "instinct": "aggression"})
    assert first["label"] == "Initiative, Sneak + Aggression"
    assert strip(brin).hero.initiative == first["total"]
    state = battlefield("begin").fight.encounter
    assert [hero.initiative for hero in state.heroes] == [first["total"], corra.rolls.get().record.total]
    assert [enemy.name for enemy in state.enemies] == ["Bog wight 1", "Bog wight 2", "Bog wight 3"]
    assert not corra.prompts.filter(kind="roll").exists()


def test_phases_follow_the_turns_and_a_stale_press_changes_nothing(fight, ann, ben, brin, corra):
    assert (strip(brin).in_phase, strip(corra).in_phase) == (True, False)
    with pytest.raises(PermissionDenied):
        fight("end_turn", ben, fighter=brin.pk)
    fight("end_turn", ann, fighter=brin.pk, round=1)
    with pytest.raises(Refused, match="moved on"):
        fight("end_phase", phase="early")
    fight("end_phase", phase="enemies")
    assert strip(corra).in_phase
    assert fight("end_turn", ben, fighter=corra.pk).fight.encounter.phase is None
    fight("next_round", round=1)
    with pytest.raises(Refused, match="moved on"):
        fight("end_turn", ann, fighter=brin.pk, round=1)
    assert (fight.state.round, fight.state.phase.key) == (2, "early")


def test_bleeding_and_durations_count_once_a_round_however_the_turn_ends(fight, ann, ben, brin, corra):
    do(ann, brin, type="lose_hp", amount=22)
    do(ben, corra, type="add_condition", condition="slowed", rounds=3)
    fight("hurt_enemy", enemy=fight.wight.id, amount=21)
    assert fight("end_turn", ann, fighter=brin.pk).message.endswith("bled 1 HP.")
    fight("reopen_turn", ann, fighter=brin.pk)
    do(ben, corra, type="end_turn")
    fight("next_round")
    assert (sheet(brin).hp.current, sheet(corra).character.conditions[0].rounds) == (-3, 2)
    fight("next_round")
    assert (sheet(brin).hp.current, sheet(corra).character.conditions[0].rounds) == (-4, 1)
    assert fight.wight.creature.hp.current == -3


@pytest.mark.parametrize(("rule", "lasts"), [("round", False), ("next-turn", True)])
def test_defend_ends_by_the_house_rule(fight, campaign, ben, corra, rule, lasts):
    campaign.house_rules = {"defend_lasts": rule}
    campaign.save()
    do(ben, corra, type="defend")
    fight("next_round")
    fight("end_phase")
    assert sheet(corra).character.wounds.defending is lasts
    fight("end_phase")
    assert not sheet(corra).character.wounds.defending


def test_the_end_clears_the_sheets_and_refills_soak_by_the_house_rule(fight, campaign, ann, brin):
    campaign.house_rules = {"soak_refill": "fight-end"}
    campaign.save()
    do(ann, brin, type="take_damage", amount=5, boxes=3, soak_roll=9)
    fight("end_encounter")
    assert sheet(brin).soak.current == 13
    assert not brin.prompts.exists()
    assert (fight.state.stage, fight.state.enemies) == ("setup", ())


@pytest.mark.parametrize("how", ["dies", "retires", "is deleted", "leaves"])
def test_whoever_is_gone_drops_out(fight, web, campaign, gail, ann, brin, corra, how):
    {
        "dies": lambda: do(ann, brin, type="lose_hp", amount=40),
        "retires": lambda: do(ann, brin, type="retire"),
        "is deleted": lambda: collection.delete(ann, brin.pk),
        "leaves": lambda: membership.leave(ann, campaign.pk),
    }[how]()
    assert [hero.id for hero in fight.state.heroes] == [corra.pk]
    assert fight.state.phase.key == "enemies"
    assert f"fighter-{brin.pk}" not in web(gail).get(f"{fight.path}/").text
    assert "End my turn" not in web(ann).get(brin.get_absolute_url()).text


def test_reminders_count_from_the_log_and_never_block(fight, api, web, ann, brin):
    do(ann, brin, type="take_damage", amount=5, dodge=True)
    fight("mark", ann, fighter=brin.pk, actions=1)
    cast_by(brin, "bind")
    left = strip(brin).left
    assert (left.actions.left, left.reactions.left, left.spells.left) == (0, 0, 0)
    attack = {"kind": "attack", "attack": sheet(brin).attacks[0].key}
    assert "no Action left" in web(ann).get(f"/characters/{brin.pk}/roll/", attack).text
    assert api(ann).post(f"/characters/{brin.pk}/rolls", attack).status_code == 201
    fight("end_turn", ann, fighter=brin.pk)
    assert strip(brin).left.reactions.left == 0
    fight("next_round")
    left = strip(brin).left
    assert (left.actions.left, left.reactions.left, left.spells.left) == (2, 1, 1)


def test_the_third_fast_attack_is_free_once_a_turn(fight, api, gail, ann, brin):
    do(gail, brin, type="grant_item", item="dagger")
    attack, follows = {"kind": "attack", "attack": "dagger"}, None
    for _ in range(3):
        follows = api(ann).post(f"/characters/{brin.pk}/rolls", attack | {"follows": follows}).json()["id"]
    left = strip(brin).left
    assert left.actions.used == 2
    assert "gives one a turn" in left.before("attack")[-1]


def test_an_echo_is_offered_only_in_the_next_round(fight, api, gail, ann, brin):
    do(gail, brin, type="grant_talent", talent="arcane-echo", reason="A gift")
    cast_by(brin, "bind")
    offers = []
    for _ in range(3):
        offers.append(strip(brin).left.echo)
        fight("next_round")
    assert offers == [None, "Thornsong", None]
    assert "last round" in strip(brin).left.before("echo")[0]


def test_a_sheet_pays_for_the_fight_and_its_allies_only_in_a_fight(battlefield, web, ann, brin):
    client = web(ann)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(brin.get_absolute_url())
        return sum("party_fight" in query["sql"] for query in made), len(made)

    _, quiet = queries()
    battlefield.add()
    assert queries() == (0, quiet)
    battlefield("call_initiative", skill="might", instinct="kinship")
    assert queries() == (2, quiet + 3)
    battlefield("begin")
    assert queries() == (2, quiet + 3)
    battlefield("end_encounter")
    assert queries() == (0, quiet)


def test_a_fight_takes_ten_queries_at_most(fight, saved_wight, web, campaign, gail, django_assert_max_num_queries):
    fight.add(count=20, group=2)
    client = web(gail)
    with django_assert_max_num_queries(10):
        assert client.get(campaign.get_absolute_url()).text.count('<article class="fighter') == 21


def test_the_party_screens_buttons_reach_the_encounter(fight, api, gail, campaign):
    fight("add_condition", enemy=fight.wight.id, condition="blinded", scene=True)
    api(gail).post(f"/campaigns/{campaign.pk}/moments", {"moment": "scene_end"})
    assert fight.wight.conditions == ()
    api(gail).post(f"/campaigns/{campaign.pk}/moments", {"moment": "fight_end"})
    assert fight.state.stage == "setup"
