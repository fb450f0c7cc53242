"""The roll drawer: its form shows the odds as it changes, and rolls when it is posted."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from accounts.access import current_user
from campaigns.access import member_of
from characters.access import Seat
from common.forms import posted_fields, read, sent_fields, value_from
from common.pages import saved
from dice.roller import Ready, Roller, RollOrder
from rules.emberwatch.combat.attack_options import band_penalties, check_two_hands, is_thrown, melee_tags
from rules.emberwatch.definitions import INSTINCTS, PLAY
from rules.emberwatch.dice.circumstances import toggles_of
from rules.emberwatch.dice.odds import difficulty_chances
from rules.emberwatch.dice.pools import MAX_DICE, MAX_SERIES
from rules.emberwatch.dice.roll_plans import INITIATIVE_PAIRINGS, Basis, RollPlan, basis_of, prepare
from rules.emberwatch.growth.gains import strongest_instinct
from rules.emberwatch.magic.components import RANGES
from rules.emberwatch.sheet import Attack, Sheet
from rules.values import Refusal, Refused, granted
from sheets import quick
from sheets.views.aiming import is_aimed
from sheets.views.frame import sheet_page

KINDS = {"skill": "Skill", "attack": "Attack", "resources": "Resources", "initiative": "Initiative", "free": "Free"}
NEAR_CERTAIN = 0.9
FREE_POOL = {"kind": "free", "dice": "6", "keep": "3"}
BASIS_FIELDS = ("kind", "skill", "instinct", "attack", "dice", "keep")
TARGET_FIELDS = ("difficulty", "opponent_dice", "opposing_total", "defending")


@sheet_page("sheets/dice/roller.html")
def character_roller(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _roller(request, Roller.for_character(seat))


@require_http_methods(["GET", "HEAD", "POST"])
def campaign_roller(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _roller(request, Roller.for_member(member_of(current_user(request), campaign_id)))


def _roller(request: HttpRequest, roller: Roller) -> HttpResponse:
    sent = sent_fields(request)
    typed = posted_fields(RollOrder, sent)
    if request.method == "POST":
        # Each Instinct's button names it in the address.
        order = value_from(
            RollOrder, sent, **{"instinct": request.GET["instinct"]} if "instinct" in request.GET else {}
        )
        roll = quick.roll_at_target(roller.seat, order) if roller.seat and is_aimed(sent) else roller.roll(order)
        return saved(request, roll.get_absolute_url(), drawer="show")
    last_instinct = typed.get("instinct")
    typed = _first_choices(roller.sheet, typed, has_pool="dice" in sent) | typed
    if "call" in typed:
        request_made = roller.call(typed["call"]).request
        typed |= {"kind": request_made.kind, "skill": request_made.skill}
    context: dict[str, Any] = {"roller": roller, "sheet": roller.sheet, "seat": roller.seat, "typed": typed}
    context |= {
        "ready": None,
        "title": "",
        "by_instinct": [],
        "last_instinct": last_instinct,
        **_choices(roller.sheet, typed),
    }
    try:
        order = granted(read(RollOrder, {name: value for name, value in typed.items() if name != "faces"}))
        ready = roller.ready(order)
        context |= {"ready": ready, "stakes": ready.stakes(ready.prepared.pool)}
        context |= {"title": ready.prepared.label} | _pairings(roller.sheet, ready)
    except Refused as refused:
        context["problem"] = str(refused)
    return render(request, "sheets/dice/roller.html", context)


def _pairings(sheet: Sheet | None, ready: Ready) -> dict[str, Any]:
    """Build the context that shows the roll with each of the seven Instincts, if the player may choose one."""
    plan = ready.prepared.plan
    if sheet is None or plan.kind in ("attack", "free") or (ready.call and ready.call.request.instinct):
        return {}
    rolls = [(instinct, prepare(sheet, plan.but(instinct=key))) for key, instinct in INSTINCTS.items()]
    pools = [each.pool for _, each in rolls if not isinstance(each, Refusal)]
    # A phone has room for four Difficulties, so the easiest make way once every Instinct is all but sure of them.
    easy = sum(all(difficulty_chances(pool)[at].chance > NEAR_CERTAIN for pool in pools) for at in range(2))
    return {
        "columns": slice(easy, easy + 4),
        "title": ready.prepared.label.replace(f" + {INSTINCTS[plan.instinct or ''].name}", ""),
        "by_instinct": [(instinct, each) for instinct, each in rolls if not isinstance(each, Refusal)],
    }


def _first_choices(sheet: Sheet | None, typed: dict[str, Any], *, has_pool: bool) -> dict[str, str]:
    """Return the roll form's defaults, for whatever the link that opened it did not set."""
    if sheet is None or typed.get("kind") == "free" or has_pool:
        return {"kind": "free"} if has_pool else FREE_POOL
    kind = typed.get("kind") or ("attack" if "attack" in typed else "skill")
    return {"kind": kind, "skill": "awareness", "instinct": strongest_instinct(sheet.character)}


def _choices(sheet: Sheet | None, typed: dict[str, Any]) -> dict[str, Any]:
    choices: dict[str, Any] = {
        "most_dice": MAX_DICE,
        "most_rolls": MAX_SERIES,
        "has_target": any(name in typed for name in TARGET_FIELDS),
        "kinds": {},
        "toggles": {},
        "attack": None,
    }
    if sheet is None:
        return choices
    choices |= {
        "kinds": KINDS,
        "pairings": INITIATIVE_PAIRINGS,
    }
    plan = read(RollPlan, {name: typed[name] for name in BASIS_FIELDS if name in typed})
    basis = plan if isinstance(plan, Refusal) else basis_of(sheet, plan)
    if isinstance(basis, Basis):
        choices["toggles"] = toggles_of(basis.recipe)
        # A bonus that was switched on for another skill is not carried over.
        typed["toggles"] = [key for key in typed.get("toggles", ()) if key in choices["toggles"]]
        choices |= _attack_choices(sheet, basis.attack) if basis.attack else {}
    return choices


def _attack_choices(sheet: Sheet, attack: Attack) -> dict[str, Any]:
    tags = melee_tags(attack)
    return {
        "attack": attack,
        "has_option": "option" in tags,
        "hands_refusal": check_two_hands(sheet, attack),
        "bands": [(RANGES[band], dice) for band, dice in band_penalties(attack).items()],
        "thrown_feet": PLAY.thrown_feet if is_thrown(attack) else None,
        "contests": [tag.title() for tag in tags if tag in ("grapple", "disarm")],
    }
