"""The planner's page."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from characters import plans
from characters.access import Seat
from common.forms import value_from
from common.pages import saved
from compendium.search import search
from rules.emberwatch.growth.comparison import compare
from rules.emberwatch.growth.goals import PRICED_GOALS, Goal, TalentGoal
from rules.emberwatch.sheet import Sheet
from rules.values import Line, Name, Value
from rules.words import joined
from sheets.views.frame import Context, sheet_page


@sheet_page("sheets/growth/plan.html")
def section(request: HttpRequest, seat: Seat) -> Context:
    state = seat.require_actor().state
    if request.GET.get("add") == "talent":
        return {
            "results": search(
                seat.book.talents, request.GET, held=state.talents, character=state, species=state.species
            )
        }
    outlook = plans.outlook(seat)
    plan, then = outlook.plan, Sheet(outlook.plan.outcome, seat.sheet.rules)
    return {
        "outlook": outlook,
        "goals": [(goal, goal.met_by(state), plan.blocked.get(goal.key)) for goal in outlook.goals],
        "steps": [(step, outlook.sessions_for(step.xp_to_earn), step in outlook.waiting) for step in plan.steps],
        "then": then,
        "differences": compare(seat.sheet, then),
        "suggestions": [goal.label for goal in PRICED_GOALS if not goal.met_by(state)],
    }


class GoalForm(Value):
    """The planner's form: goals to add, as words or a Talent's key, or else an edit of the one with the key `goal`."""

    words: tuple[Name, ...] = ()
    talent: Name | None = None
    choice: Line | None = None
    goal: str = ""
    edit: plans.Edit | None = None


@require_POST
def change_goals(request: HttpRequest, character_id: str) -> HttpResponse:
    user, form = current_user(request), value_from(GoalForm, request.POST)
    url = reverse("sheets:grow", args=[character_id], query={"show": "plan"})
    if form.edit:
        plans.edit_goal(user, character_id, form.goal, form.edit)
        return saved(request, url)
    wanted: list[Goal | str] = [TalentGoal(talent=form.talent, choice=form.choice)] if form.talent else [*form.words]
    added = plans.add_goals(user, character_id, wanted)
    return saved(request, url, f"Added {joined(goal.label for goal in added)} to the plan.", drawer="leave")
