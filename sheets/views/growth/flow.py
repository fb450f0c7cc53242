"""Growing after an award, a step at a time: the picks, an Instinct shift, spending, and what changed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters import growing, plans
from characters.access import Seat
from common.forms import posted_action
from compendium.search import search
from rules.emberwatch.actions.picks import PickComponent, PickInstinct
from rules.emberwatch.actions.purchases import Buy
from rules.emberwatch.creation.roles import talents_for_skills
from rules.emberwatch.definitions import INSTINCTS
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.growth.goals import times_taken
from rules.emberwatch.growth.good_buys import good_buys
from rules.emberwatch.growth.levels import xp_for_level
from rules.emberwatch.growth.offers import gives_health, gives_magic, magic_for_sale, skills_for_sale
from rules.emberwatch.magic.components import COMPONENTS
from rules.values import Refusal
from sheets.views.frame import Context, frame_context, sheet_page

# The quick choices come first.
PICKS = ("instincts", "components", "talents")
TALENTS_A_PAGE = 12


@sheet_page("sheets/growth/spend.html")
def next_step(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    """Show the growth step that the URL asks for, or else the first that is due: picks, a shift, then spending."""
    show, wanted = request.GET.get("show", ""), request.GET.get("pick", "")
    waiting = [kind for kind in PICKS if getattr(seat.state.pending, kind)] if seat.may_act else []
    if show == "changes":
        template, context = "changes", _changes(seat)
    elif waiting and not show:
        template, context = "picks", _picks(request, seat, wanted if wanted in waiting else waiting[0])
    elif growing.may_shift(seat) if show == "shift" else not show and growing.shift_is_due(seat):
        template, context = "shift", {}
    else:
        return _spending(request, seat)
    return render(request, f"sheets/growth/{template}.html", frame_context(request, seat) | context)


@sheet_page("sheets/growth/spend.html")
def spend(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    return _spending(request, seat)


def _picks(request: HttpRequest, seat: Seat, kind: str) -> Context:
    state = seat.state
    context: Context = {"picking": kind, "planned": plans.next_pick(seat, kind)}
    if kind == "talents":
        # The filter form always sends `q`. Until it is used, only what can be taken now is listed.
        params = request.GET.dict() | ({} if "q" in request.GET else {"ready": "1"})
        context["results"] = search(
            seat.book.talents,
            params,
            only=lambda card: times_taken(state, card.key) < card.max_times,
            held=state.talents,
            character=state,
            species=state.species,
            for_skills=talents_for_skills(state),
            per_page=TALENTS_A_PAGE,
        )
    elif kind == "instincts":
        context["instincts"] = [
            (instinct, state.instincts[key], _refusal(seat, PickInstinct(instinct=key)))
            for key, instinct in INSTINCTS.items()
        ]
    else:
        context["components"] = [
            component for key, component in COMPONENTS.items() if not _refusal(seat, PickComponent(component=key))
        ]
    return context


def _refusal(seat: Seat, pick: PickInstinct | PickComponent) -> Refusal | None:
    decision = pick.decide(seat.state, seat.table)
    return decision if isinstance(decision, Refusal) else None


def _spending(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    table, is_magic, everything = seat.table, request.GET.get("show") == "magic", "all" in request.GET
    # What was just bought keeps its row, and so the keyboard's place, even if its next rank is out of reach.
    posted = posted_action(EMBERWATCH, request.POST)[0] if "type" in request.POST else None
    if is_magic:
        offers = magic_for_sale(seat.state, table)
    else:
        offers = skills_for_sale(seat.state, table, everything=everything, also=posted)
    asked = {approval.label.removeprefix("the ") for approval in seat.waiting} if seat.may_act else set()
    affordable = [offer for offer in offers if not offer.refusal and offer.what not in asked]
    good = [] if is_magic else good_buys(seat.sheet, affordable)
    suggested = [each.offer for each in good]
    rest = [offer for offer in offers if offer not in suggested]
    in_reach = [offer for offer in rest if not offer.refusal or offer.what in asked or offer.action == posted]
    context: Context = {
        "outlook": plans.outlook(seat) if seat.may_act else None,
        "good_buys": good,
        "offers": rest if everything else in_reach,
        "everything": everything,
        "asked": asked,
        "held_xp": table.held_xp,
        "needs_approval": table.spending_needs_approval,
        "is_magic": is_magic,
    }
    if isinstance(posted, Buy) and not gives_health(posted):
        context["gives_magic"] = gives_magic(posted)
        return render(request, "sheets/growth/bought.html", frame_context(request, seat) | context)
    return context


def _changes(seat: Seat) -> Context:
    state = seat.state
    began = xp_for_level(state.level, state.further_level_xp) or 0
    return {"growth": growing.since_award(seat), "level_began": began}
