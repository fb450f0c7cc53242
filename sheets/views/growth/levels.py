"""Leading a player through the picks that levels and Magic ranks have given."""

from django.http import HttpRequest

from characters.access import Seat
from compendium.search import search
from rules.emberwatch.actions.picks import PickComponent, PickInstinct
from rules.emberwatch.definitions import INSTINCTS
from rules.emberwatch.growth.levels import xp_for_level
from rules.emberwatch.magic.components import COMPONENTS
from rules.values import Refusal
from sheets.views.frame import Context, sheet_page

# The quick choices come first.
PICKS = {"instincts": "Instinct point", "components": "Component", "talents": "Talent"}
TALENTS_A_PAGE = 12


@sheet_page("sheets/growth/levels.html")
def section(request: HttpRequest, seat: Seat) -> Context:
    state = seat.state
    pending = {kind: count for kind in PICKS if (count := getattr(state.pending, kind))} if seat.may_act else {}
    wanted = request.GET.get("pick", "")
    picking = wanted if wanted in pending else next(iter(pending), "")
    began = xp_for_level(state.level, state.further_level_xp) or 0
    context: Context = {
        "steps": [(kind, PICKS[kind], count) for kind, count in pending.items()],
        "picking": picking,
        "xp_into_level": state.xp_earned - began,
    }
    if goal := seat.sheet.next_level_xp:
        context |= {"xp_of_level": goal - began, "xp_missing": goal - state.xp_earned}
    if picking == "talents":
        held, species = state.talents, state.species
        context["results"] = search(
            seat.book.talents, request.GET, held=held, character=seat.state, species=species, per_page=TALENTS_A_PAGE
        )
    elif picking == "instincts":
        context["instincts"] = [
            (instinct, state.instincts[key], _refusal(seat, PickInstinct(instinct=key)))
            for key, instinct in INSTINCTS.items()
        ]
    elif picking == "components":
        context["components"] = [
            {"component": component, "refusal": _refusal(seat, PickComponent(component=key))}
            for key, component in COMPONENTS.items()
            if key not in state.components
        ]
    return context


def _refusal(seat: Seat, pick: PickInstinct | PickComponent) -> Refusal | None:
    decision = pick.decide(seat.state, seat.table)
    return decision if isinstance(decision, Refusal) else None
