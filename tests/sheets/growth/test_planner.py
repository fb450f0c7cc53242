import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from party import sessions
from rules.emberwatch.book import Book
from rules.emberwatch.growth.goals import PRICED_GOALS, TalentGoal, priced_goal
from rules.emberwatch.growth.planner import make_plan
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import TALENTS, Talent
from tests.fixtures.cast import do, played, sheet, solo_table, state_of
from tests.fixtures.growth import post_action, problem

TABLE = solo_table(book=Book(talents={**TALENTS, **STARTER_TALENTS}))


def steps(state, *goals):
    plan = make_plan(state, [priced_goal(goal) for goal in goals], TABLE)
    return [(step.what, step.price) for step in plan.steps]


def test_a_keep_needs_its_rank_first():
    assert steps(state_of("brin"), "Sneak Keep 5") == [("Sneak 5", 10), ("Sneak Keep 5", 25)]


def test_ranges_come_in_order():
    assert steps(state_of("brin"), "the Far Range") == [("Near Range", 15), ("Far Range", 15)]


def test_a_planned_magic_rank_pays_for_a_component_whichever_is_listed_first():
    expected = [("Primacy 1", 3), ("Near Range", 0), ("Primacy 2", 6), ("Far Range", 0), ("Primacy 3", 9)]
    assert steps(state_of("brin"), "far range", "Primacy rank 3") == expected


def test_an_effects_keep_needs_the_effect_and_a_magic_rank():
    ranks = [("Primacy 1", 3), ("Primacy 2", 6), ("Primacy 3", 9), ("Primacy 4", 12)]
    assert steps(state_of("corra"), "Blast Keep 4", "Primacy 4") == [*ranks, ("Blast Effect", 0), ("Blast Keep 4", 20)]


def test_talents_wait_for_the_levels_that_give_their_picks():
    plan = make_plan(state_of("brin"), [TalentGoal(talent="finishing-blow"), TalentGoal(talent="armored")], TABLE)
    assert [(step.action.talent, step.xp_to_earn) for step in plan.steps] == [
        ("weapon-drill", 0),
        ("find-the-gap", 15),
        ("finishing-blow", 15),
        ("armored", 35),
    ]
    assert plan.steps[2].note == "With a Talent pick from level 2."
    assert (plan.price, plan.outcome.level) == (0, 3)


def test_a_free_pick_does_not_wait_behind_a_purchase():
    plan = make_plan(state_of("brin"), [priced_goal("Sneak Keep 5"), TalentGoal(talent="armored")], TABLE)
    assert [step.xp_to_earn for step in plan.steps] == [9, 34, 0]


def test_a_goal_out_of_reach_is_named_and_leaves_no_steps():
    knots = {key: Talent(key=key, name=key.title(), requires=(other,)) for key, other in ("ab", "ba", "cz")}
    goals = [TalentGoal(talent="a"), TalentGoal(talent="c"), priced_goal("Craft 3")]
    plan = make_plan(state_of("brin"), goals, solo_table(book=Book(talents=knots)))
    assert [step.what for step in plan.steps] == ["Craft 3"]
    assert list(plan.blocked) == ["talent:a", "talent:c"]
    spent = state_of("brin", xp_earned=400, talent_picks=22)
    assert "No level is left" in make_plan(spent, [TalentGoal(talent="armored")], TABLE).blocked["talent:armored"]


@settings(max_examples=40)
@given(st.sampled_from(["brin", "corra"]), st.lists(st.sampled_from(PRICED_GOALS), max_size=6))
def test_any_plan_can_be_followed_with_exactly_the_xp_that_it_names(name, goals):
    state = state_of(name)
    plan = make_plan(state, goals, TABLE)
    state = state.but(xp_unspent=state.xp_unspent + plan.xp_to_earn)
    for step in plan.steps:
        state = played(state, **step.action.model_dump())
    assert all(goal.met_by(state) for goal in goals)
    assert state.xp_unspent == 0 or plan.xp_to_earn == 0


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
