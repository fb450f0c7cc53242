"""API routes for Instinct drift, offered shifts and the planner."""

from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from accounts.access import current_user
from characters import past, plans, prompts, shifting
from characters.access import Seat, seat_at
from characters.api.sheets import ACTION_REPLIES, Done, Waiting, reply_to, sheet_of
from characters.models import Prompt
from rules.aliases import renamed_argument
from rules.emberwatch.actions.shifts import Shift, ShiftOffer
from rules.emberwatch.growth.comparison import compare
from rules.emberwatch.growth.differences import Difference
from rules.emberwatch.growth.goals import Goal
from rules.emberwatch.growth.planner import Step
from rules.emberwatch.sheet import Sheet
from rules.values import Name, Value

router = Router(tags=["growth"])


class InstinctMoment(BaseModel):
    entry: int
    created: datetime
    session: str
    instincts: dict[str, int]
    by: dict[str, int]
    reason: str


@router.get("/characters/{slug:character_id}/instincts", response=list[InstinctMoment])
def read_drift(request: HttpRequest, character_id: str) -> list[dict[str, Any]]:
    """List the character's seven Instincts at the start, and after each ledger line that moved one."""
    moments = past.instinct_moments(seat_at(current_user(request), character_id))
    return [moment._asdict() | moment.move._asdict() for moment in moments]


class OpenOffer(ShiftOffer):
    id: str
    character: str


def _open(prompt: Prompt) -> OpenOffer:
    return OpenOffer(id=prompt.pk, character=prompt.character_id, **prompt.data)


@router.get("/characters/{slug:character_id}/shift-offers", response=list[OpenOffer])
def list_shift_offers(request: HttpRequest, character_id: str) -> list[OpenOffer]:
    seat = seat_at(current_user(request), character_id).require_actor()
    return [_open(prompt) for prompt in prompts.waiting(seat) if prompt.kind == shifting.KIND]


@router.post("/characters/{slug:character_id}/shift-offers", response={201: OpenOffer})
def offer_shift(request: HttpRequest, character_id: str, terms: ShiftOffer) -> Status[OpenOffer]:
    return Status(201, _open(shifting.offer(seat_at(current_user(request), character_id), terms)))


@router.post("/campaigns/{slug:campaign_id}/shift-offers", response={201: list[OpenOffer]})
def offer_shift_to_party(request: HttpRequest, campaign_id: str, terms: ShiftOffer) -> Status[list[OpenOffer]]:
    return Status(201, [_open(prompt) for prompt in shifting.offer_to_party(current_user(request), campaign_id, terms)])


@router.post("/characters/{slug:character_id}/shift-offers/{slug:offer_id}", response={**ACTION_REPLIES, 204: None})
def answer_shift_offer(
    request: HttpRequest, character_id: str, offer_id: str, reply: shifting.Answer
) -> Status[Done | Waiting | None]:
    outcome = shifting.answer(current_user(request), character_id, offer_id, reply)
    return Status(*reply_to(outcome)) if outcome else Status(204, None)


@router.post("/characters/{slug:character_id}/shift-requests", response={202: Waiting})
@renamed_argument("wish", "shift")
def ask_for_scene_shift(request: HttpRequest, character_id: str, shift: Shift) -> Status[Waiting]:
    approval = shifting.ask(current_user(request), character_id, shift)
    sheet = sheet_of(seat_at(current_user(request), character_id))
    return Status(202, Waiting(approval=approval.pk, label=f"Asked the GM for {approval.label}.", sheet=sheet))


class PlannedGoal(BaseModel):
    key: str
    label: str
    met: bool
    blocked: str


class PlannedStep(BaseModel):
    what: str
    goal: str
    # To take the step, post this to the character's actions.
    action: dict[str, Any]
    price: int
    xp_to_earn: int
    sessions: int
    note: str
    waiting: bool


class Plan(BaseModel):
    goals: list[PlannedGoal]
    steps: list[PlannedStep]
    next: PlannedStep | None
    price: int
    xp_to_earn: int
    xp_a_session: float
    sessions: int
    differences: list[Difference]


def _plan_of(seat: Seat) -> Plan:
    outlook = plans.outlook(seat)
    plan = outlook.plan

    def planned(step: Step) -> PlannedStep:
        fields = vars(step) | {"goal": step.goal.key, "action": step.action.model_dump()}
        return PlannedStep(**fields, sessions=outlook.sessions_for(step.xp_to_earn), waiting=step in outlook.waiting)

    return Plan(
        goals=[
            PlannedGoal(key=one.key, label=one.label, met=one.met_by(seat.state), blocked=plan.blocked.get(one.key, ""))
            for one in outlook.goals
        ],
        steps=[planned(step) for step in plan.steps],
        next=planned(outlook.next) if outlook.next else None,
        price=plan.price,
        xp_to_earn=plan.xp_to_earn,
        xp_a_session=outlook.xp_a_session,
        sessions=outlook.sessions,
        differences=compare(seat.sheet, Sheet(plan.outcome, seat.sheet.rules)),
    )


class NewGoals(Value):
    goals: Annotated[list[Goal | Name], Field(min_length=1, max_length=100)]


class GoalEdit(Value):
    goal: str
    edit: plans.Edit


@router.get("/characters/{slug:character_id}/plan", response=Plan)
def read_plan(request: HttpRequest, character_id: str) -> Plan:
    return _plan_of(seat_at(current_user(request), character_id))


@router.post("/characters/{slug:character_id}/plan", response=Plan)
def add_goals(request: HttpRequest, character_id: str, body: NewGoals) -> Plan:
    """Add goals to the character's plan. Each goal is an object, or words such as "Sneak Keep 5". Nothing is spent."""
    plans.add_goals(current_user(request), character_id, body.goals)
    return read_plan(request, character_id)


@router.patch("/characters/{slug:character_id}/plan", response=Plan)
def edit_goal(request: HttpRequest, character_id: str, body: GoalEdit) -> Plan:
    plans.edit_goal(current_user(request), character_id, body.goal, body.edit)
    return read_plan(request, character_id)
