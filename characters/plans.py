"""Keeping a character's goals, and the plan that follows from them today."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.db import transaction
from django.db.models import QuerySet
from pydantic import TypeAdapter

from accounts.models import User
from characters.access import Seat
from characters.models import GoalList
from characters.writing import locked_seat
from common import limits
from common.events import publish
from common.queries import prepared
from compendium.keys import key_for
from rules.aliases import renamed_argument
from rules.emberwatch.actions.picks import PickComponent, PickTalent, offered_talent
from rules.emberwatch.growth import planner
from rules.emberwatch.growth.goals import Goal, TalentGoal, priced_goal, times_taken
from rules.emberwatch.talents.talent import check_takeable
from rules.values import Refusal, Refused

GOALS = TypeAdapter(list[Goal])
EXAMPLES = "Try “Sneak 5”, “Sneak Keep 5”, “the Far Range” or a Talent’s name. Ranks and Keep end at 6."
PICKED_BY = {"talents": PickTalent, "components": PickComponent}
Edit = Literal["earlier", "later", "remove"]


@dataclass(frozen=True)
class Outlook:
    goals: list[Goal]
    plan: planner.Plan
    xp_a_session: float
    # How many sessions the pace is taken from. With none, it is that of a session of the usual length.
    sessions_counted: int
    # The steps that have been asked of the GM, and the one that can be taken now.
    waiting: list[planner.Step]
    next: planner.Step | None

    @property
    def saving_for(self) -> planner.Step | None:
        """The first purchase that needs more XP."""
        return next((step for step in self.plan.steps if step.price and step.xp_to_earn), None)

    def sessions_for(self, xp: int) -> int:
        return planner.sessions_for(xp, self.xp_a_session)

    @property
    def sessions(self) -> int:
        return self.sessions_for(self.plan.xp_to_earn)


@prepared
def _stored_goals(character_id: str) -> "QuerySet[GoalList, Any]":
    return GoalList.objects.filter(character=character_id).values_list("goals", flat=True)


def goals_of(seat: Seat) -> list[Goal]:
    return GOALS.validate_python(next(iter(_stored_goals(seat.require_actor().id)), []))


def next_pick(seat: Seat, kind: str) -> planner.Step | None:
    """Find the plan's first step that a waiting pick of this kind, "talents" or "components", can take now."""
    if kind not in PICKED_BY:
        return None
    picks = (step for step in outlook(seat).plan.steps if isinstance(step.action, PICKED_BY[kind]))
    return next((step for step in picks if step.ready(seat.state, seat.table)), None)


def outlook(seat: Seat) -> Outlook:
    if not (goals := goals_of(seat)):
        return Outlook([], planner.Plan([], {}, seat.state), planner.pace([]), 0, [], None)
    table = seat.table
    seat.book.talents.load(goal.talent for goal in goals if isinstance(goal, TalentGoal))
    plan = planner.make_plan(seat.state, goals, table)
    awards: list[int] = []
    if seat.campaign and plan.steps:
        played = seat.campaign.sessions.exclude(ended=None).order_by("-number").values_list("xp", flat=True)
        awards = list(played[: planner.RECENT_SESSIONS])
    firsts = {step.action: step for step in reversed(plan.steps)}
    asked = [approval.action for approval in seat.waiting]
    waiting = [step for action, step in firsts.items() if action.model_dump(mode="json") in asked]
    # A step that would spend the XP that an earlier one is saving up is not offered.
    in_turn = (step for step in plan.steps if step not in waiting and not (step.price and step.xp_to_earn))
    upcoming = next((step for step in in_turn if step.ready(seat.state, table)), None)
    return Outlook(goals, plan, planner.pace(awards), len(awards), waiting, upcoming)


@renamed_argument("wishes", "wanted")
def add_goals(user: User, character_id: str, wanted: Sequence[Goal | str]) -> list[Goal]:
    """Add goals to the plan, each a Goal or its words. One that is already listed keeps its place, with the new aim."""
    added: list[Goal] = []

    def add(seat: Seat, goals: list[Goal]) -> list[Goal]:
        if not wanted:
            raise Refused(Refusal("unknown_goal", f"Name a goal. {EXAMPLES}"))
        limits.GOALS.check(0, len(wanted))
        added.extend(_checked(seat, each) for each in wanted)
        by_key = {goal.key: goal for goal in (*goals, *added)}
        limits.GOALS.check(len(goals), len(by_key) - len(goals))
        return list(by_key.values())

    _revise(user, character_id, add)
    return added


def edit_goal(user: User, character_id: str, key: str, edit: Edit) -> None:
    def change(seat: Seat, goals: list[Goal]) -> list[Goal]:
        place = next((place for place, goal in enumerate(goals) if goal.key == key), None)
        if place is None:
            raise Refused(Refusal("no_such_goal", "That goal is no longer in the plan."))
        goal = goals.pop(place)
        if edit != "remove":
            goals.insert(max(0, place - 1) if edit == "earlier" else place + 1, goal)
        return goals

    _revise(user, character_id, change)


@transaction.atomic
def _revise(user: User, character_id: str, change: Callable[[Seat, list[Goal]], list[Goal]]) -> None:
    seat = locked_seat(user, character_id).require_sight()
    goals = GOALS.dump_python(change(seat, goals_of(seat)), mode="json")
    GoalList.objects.update_or_create(character=seat.character, defaults={"goals": goals})
    publish(f"character:{seat.id}")


def _checked(seat: Seat, wanted: Goal | str) -> Goal:
    goal = _read(seat, wanted) if isinstance(wanted, str) else wanted
    if isinstance(goal, TalentGoal):
        goal = _completed(seat, goal)
    if goal.met_by(seat.state):
        raise Refused(Refusal("goal_met", f"{seat.state.name} already has {goal.label}."))
    return goal


def _read(seat: Seat, words: str) -> Goal:
    if goal := priced_goal(words):
        return goal
    if (key := key_for(words)) in seat.book.talents:
        return TalentGoal(talent=key)
    raise Refused(Refusal("unknown_goal", f"“{words}” is not something to plan for. {EXAMPLES}"))


def _completed(seat: Seat, goal: TalentGoal) -> TalentGoal:
    """Validate a Talent goal, and fill in its name and count. Its choice may be left until the Talent is taken."""
    talent = seat.book.talents.get(goal.talent)
    if talent is None or goal.choice:
        taken = offered_talent(goal.talent, goal.choice, seat.table)
        if isinstance(taken, Refusal):
            raise Refused(taken)
        talent = taken.talent
    if refusal := check_takeable(talent.but(requires=()), seat.state.talents, {}):
        raise Refused(refusal)
    return goal.but(name=talent.name, times=max(goal.times, times_taken(seat.state, talent.key) + 1))
