"""Helpers shared by the drawers for hits, Conditions, Rest and gear."""

from typing import Any

from django.http import HttpRequest

from characters.access import Seat
from characters.writing import Outcome, act
from common.pages import toast
from rules.emberwatch.definitions import INSTINCTS
from rules.emberwatch.dice.circumstances import toggles_of
from rules.emberwatch.dice.roll_plans import Prepared
from rules.engine import ActionOrUndo
from rules.values import Refusal
from sheets.views.frame import undo_button


def announced(request: HttpRequest, outcome: Outcome) -> Outcome:
    if not outcome.receipt.repeated:
        toast(request, outcome.receipt.label, undo_button(outcome))
    return outcome


def take(request: HttpRequest, seat: Seat, action: ActionOrUndo) -> Outcome:
    """Take an action and announce it, for a view that has more to do afterwards than `sheet_page` would."""
    return announced(request, act(seat.user, seat.id, action))


def roll_context(seat: Seat, prepared: Prepared | Refusal) -> dict[str, Any]:
    """Build the context for a drawer's roll fields: the Instincts, and the pool with its odds and toggles."""
    instincts = [(instinct, seat.state.instincts[key]) for key, instinct in INSTINCTS.items()]
    if isinstance(prepared, Refusal):
        return {"instincts": instincts, "prepared": None, "toggles": {}, "problem": prepared.message}
    return {
        "instincts": instincts,
        "prepared": prepared,
        "stakes": prepared.plan.stakes(prepared.pool),
        "toggles": toggles_of(prepared.basis.recipe),
    }
