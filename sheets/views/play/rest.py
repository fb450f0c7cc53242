"""Rest, Take a Breath, and first aid."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from characters.access import Seat
from common.forms import Ticked, Typed, value_from
from common.pages import saved
from common.randomness import system_dice
from play import party
from play.journal import journal
from rules.emberwatch.actions.rest import MOST_RECOVERIES, REST_HEALING, Rest, unidentified
from rules.emberwatch.combat import breath
from rules.emberwatch.talents.counters import may_rechoose
from rules.values import Value
from sheets.views.frame import Context, sheet_page
from sheets.views.play.drawers import take


class FirstAid(Value):
    target: Typed = ""
    kit: Ticked


@sheet_page("sheets/play/rest.html")
def rest(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method == "POST":
        take(request, seat, value_from(Rest, request.POST))
        return saved(request, reverse("sheets:breath", args=[seat.id]), drawer="show")
    creature = seat.require_actor().sheet.creature
    return {
        "healing": REST_HEALING,
        "healed": creature.healed(REST_HEALING).hp.current,
        "repaired": creature.repaired().soak.current,
        "unidentified": unidentified(seat.state),
        "further": range(2, min(MOST_RECOVERIES, seat.sheet.recovery_actions.total) + 1),
    }


@sheet_page("sheets/play/breath.html")
def take_breath(request: HttpRequest, seat: Seat) -> Context:
    category = request.GET.get("category", "")
    return {
        "category": category,
        "categories": breath.TOPICS,
        "topic": breath.suggest(system_dice, category, unlike=request.GET.get("unlike", "")),
        "partners": [other.state.name for other in party.companions(seat)],
        "journal": journal(seat),
        "rechoices": [taken.talent.name for taken in seat.state.talents if may_rechoose(seat.state, taken.talent.key)],
    }


@sheet_page("sheets/play/aid.html")
def first_aid(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method == "POST":
        aid = value_from(FirstAid, request.POST)
        outcome = party.stabilize(seat.user, seat.id, aid.target, use_kit=aid.kit)
        return saved(request, seat.character.get_absolute_url(), f"{outcome.seat.state.name} is stable.")
    dying = [other for other in party.companions(seat.require_actor()) if other.sheet.status == "dying"]
    return {"dying": dying, "kit": party.healers_kit(seat)}
