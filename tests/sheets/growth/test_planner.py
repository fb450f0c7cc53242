import pytest

from party import sessions
from tests.fixtures.cast import do, sheet
from tests.fixtures.growth import post_action, problem


def test_a_plan_spends_nothing_and_keeps_the_campaigns_pace(api, campaign, ann, gail, brin):
    for hours in (2, 4):
        sessions.record(gail, campaign.pk, sessions.Report(hours=hours))
    plan = api(ann).post(f"/characters/{brin.pk}/plan", {"goals": ["Sneak Keep 5", "Primacy 4"]}).json()
    assert (plan["price"], plan["xp_to_earn"], plan["xp_a_session"], plan["sessions"]) == (65, 42, 11, 4)
    assert {"field": "Sneak Keep", "before": "4", "after": "5"} in plan["differences"]
    assert sheet(brin).character.xp_unspent == 23

    post_action(api(ann), brin, **plan["next"]["action"])
    plan = api(ann).get(f"/characters/{brin.pk}/plan").json()
    # Primacy 1 is within reach, but would delay Sneak Keep 5.
    assert (plan["price"], plan["next"]) == (55, None)


def test_a_step_that_waits_for_the_gm_is_not_offered_again(api, campaign, ann, gail, brin):
    campaign.house_rules = {"spending": "approval"}
    campaign.save()
    do(gail, brin, type="award_xp", amount=30)
    do(ann, brin, type="raise_skill", skill="craft")
    plan = api(ann).post(f"/characters/{brin.pk}/plan", {"goals": ["Craft 4", "Might 3"]}).json()
    assert [step["waiting"] for step in plan["steps"]] == [True, False, False]
    assert plan["next"]["what"] == "Might 3"


def test_goals_are_replaced_reordered_and_removed(api, ann, brin):
    client, url = api(ann), f"/characters/{brin.pk}/plan"
    client.post(url, {"goals": ["Sneak 5", "Armored", {"kind": "component", "component": "form:line"}, "Sneak 6"]})
    client.patch(url, {"goal": "form:line", "edit": "earlier"})
    plan = client.patch(url, {"goal": "rank:sneak", "edit": "later"}).json()
    assert [goal["label"] for goal in plan["goals"]] == ["Line Form", "Sneak 6", "Armored"]
    assert len(client.patch(url, {"goal": "talent:armored", "edit": "remove"}).json()["goals"]) == 2
    assert "no longer" in problem(client.patch(url, {"goal": "talent:armored", "edit": "remove"}))


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("Sneak 7", "not something to plan for"),
        ("Melee Keep 4", "not something to plan for"),
        ("Sneak 4", "already has Sneak 4"),
        ("Arcane Charm", "only once"),
        ({"kind": "talent", "talent": "aquatic", "choice": "fire"}, "nothing to choose"),
    ],
)
def test_a_bad_goal_adds_none(api, ann, brin, goal, words):
    url = f"/characters/{brin.pk}/plan"
    assert words in problem(api(ann).post(url, {"goals": ["Craft 3", goal]}))
    assert api(ann).get(url).json()["goals"] == []


def test_a_plan_has_a_limit(api, ann, brin, settings):
    settings.LIMITS = {"goals": 1}
    api(ann).post(f"/characters/{brin.pk}/plan", {"goals": ["Craft 3"]})
    assert "can have 1 goals" in problem(api(ann).post(f"/characters/{brin.pk}/plan", {"goals": ["Might 3"]}))


def test_the_next_step_asks_for_a_talents_choice(web, ben, corra):
    page = web(ben).post(f"/characters/{corra.pk}/grow/goals/", {"words": "adaptive defense"}, follow=True)
    assert "Take Adaptive Defense" in page.text
    assert "Choice for Adaptive Defense" in page.text
