"""Drawers for the rarer Actions of a turn in a fight: a contest with an enemy, and a Conditional Action."""

from django.http import HttpRequest, HttpResponse

from characters.access import Seat
from common.forms import posted_fields, read, value_from
from common.pages import saved, turned_back
from encounters.strip import strip_for
from encounters.writing import give_order
from play.party import campaign_id_of
from rules.emberwatch.combat.aiming import foe_aimed_at
from rules.emberwatch.combat.maneuvers import MANEUVERS
from rules.emberwatch.combat.orders import Order
from rules.emberwatch.combat.orders.contests import Contest
from rules.emberwatch.combat.orders.turns import DeclareConditional
from rules.emberwatch.definitions import SKILLS
from rules.emberwatch.dice.roll_plans import prepare
from rules.emberwatch.growth.gains import strongest_instinct
from rules.values import Refusal
from sheets.views.frame import Context, sheet_page
from sheets.views.play.drawers import roll_context


def _ordered(request: HttpRequest, seat: Seat, order: Order) -> HttpResponse:
    message = give_order(seat.user, campaign_id_of(seat.require_actor()), order).message
    return saved(request, seat.character.get_absolute_url(), message)


@sheet_page("sheets/play/contest.html")
def contest(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    sheet = seat.require_actor().sheet
    if request.method == "POST":
        return _ordered(request, seat, value_from(Contest, request.POST, character=seat.id))
    strip = strip_for(seat)
    if not (strip and (aimed := foe_aimed_at(strip.state, seat.id))):
        return turned_back(request, seat.character.get_absolute_url(), "There is no enemy to try that on.")
    able = {key: attack for key, each in MANEUVERS.items() if (attack := each.attack_for(sheet))}
    typed = {"instinct": strongest_instinct(seat.state)} | posted_fields(Contest, request.GET)
    key = typed["maneuver"] if typed.get("maneuver") in able else next(iter(able))
    foe = next((each for each in strip.foes if each.id == typed.get("enemy")), aimed)
    order = read(Contest, typed | {"character": seat.id, "maneuver": key, "enemy": foe.id, "faces": ()})
    prepared = order if isinstance(order, Refusal) else prepare(sheet, order.preview(sheet, foe, as_gm=seat.is_gm))
    return roll_context(seat, prepared) | {
        "typed": typed,
        "maneuvers": [MANEUVERS[each] for each in able],
        "maneuver": MANEUVERS[key],
        "usual_skill": SKILLS[MANEUVERS[key].skill or able[key].skill.key],
        "foes": strip.foes,
        "foe": foe,
    }


@sheet_page("sheets/play/conditional.html")
def conditional(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method == "POST":
        return _ordered(request, seat.require_actor(), value_from(DeclareConditional, request.POST, fighter=seat.id))
    if (strip := strip_for(seat.require_actor())) is None:
        return turned_back(request, seat.character.get_absolute_url(), "No round is being fought.")
    return {"strip": strip}
