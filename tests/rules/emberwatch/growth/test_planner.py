from hypothesis import given, settings
from hypothesis import strategies as st

from rules.emberwatch.book import Book
from rules.emberwatch.growth.goals import PRICED_GOALS, TalentGoal, priced_goal
from rules.emberwatch.growth.planner import make_plan
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import TALENTS, Talent
from tests.fixtures.cast import played, solo_table, state_of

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
