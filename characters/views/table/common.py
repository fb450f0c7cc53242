"""What the table's drawers share."""

from typing import Any, TypeVar

from django.http import HttpRequest, QueryDict

from characters.access import Seat
from characters.views.frame import undo_button
from characters.writing import Outcome, act
from dice.forms import read
from emberwatch_site.pages import toast
from ledger.forms import posted_fields
from ledger.writer import Wish
from rules.emberwatch.circumstances import toggles_of
from rules.emberwatch.roll_plans import Prepared
from rules.emberwatch.tables import INSTINCTS
from rules.values import Refusal, Value

Read = TypeVar("Read", bound=Value)


def read_form(model: type[Read], fields: QueryDict, **defaults: Any) -> Read | Refusal:
    return read(model, defaults | posted_fields(model, fields))


def announced(request: HttpRequest, outcome: Outcome) -> Outcome:
    if not outcome.receipt.repeated:
        toast(request, outcome.receipt.label, undo_button(outcome))
    return outcome


def take(request: HttpRequest, seat: Seat, action: Wish) -> Outcome:
    """For a flow that goes on after its action, and so cannot leave it to the frame."""
    once = request.POST.get("once")
    return announced(request, act(seat.user, seat.id, action, key=f"{once}:{action.model_dump_json()}" if once else ""))


def roll_context(seat: Seat, prepared: Prepared | Refusal) -> dict[str, Any]:
    """For characters/table/_roll_fields.html."""
    instincts = [(instinct, seat.state.instincts[key]) for key, instinct in INSTINCTS.items()]
    if isinstance(prepared, Refusal):
        return {"instincts": instincts, "problem": prepared.message}
    return {
        "instincts": instincts,
        "prepared": prepared,
        "stakes": prepared.plan.stakes(prepared.pool),
        "toggles": toggles_of(prepared.basis.recipe),
    }
