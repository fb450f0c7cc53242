"""Views that cast a spell or echo the last one."""

from django.http import HttpRequest, HttpResponse

from characters.access import Seat
from characters.composer import as_fields, typed_design
from common.forms import posted_fields, read, sent_fields, value_from
from common.pages import saved
from rules.emberwatch.combat.aiming import side_of
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.dice.circumstances import toggles_of
from rules.emberwatch.magic.casting import Circumstances, Design, damage_choices, potency_limit, quote
from rules.emberwatch.magic.choices import Intent
from rules.values import granted
from sheets import quick
from sheets.views.aiming import is_aimed
from sheets.views.frame import Context, sheet_page
from spells import casting

ASKED_AT_CASTING = ("potency", "damage_type", "trigger", *Intent.model_fields)


@sheet_page("sheets/spells/cast.html")
def cast(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    sheet, sent = seat.require_actor().sheet, sent_fields(request)
    if request.method == "POST":
        cast_it = quick.cast_at_target if is_aimed(sent) else casting.cast
        roll = cast_it(seat, value_from(casting.CastOrder, sent))
        return saved(request, roll.get_absolute_url(), drawer="show")
    design = casting.with_usual_damage(seat, granted(read(Design, typed_design(sheet, sent))))
    moment = value_from(Circumstances, sent)
    quoted = granted(quote(sheet, design, moment))
    return {
        "quote": quoted,
        "side": side_of(design, design),
        "typed": posted_fields(casting.CastOrder, sent),
        "fields": [(name, value) for name, value in as_fields(design) if name not in ASKED_AT_CASTING],
        "damage_types": [DAMAGE_TYPES[key] for key in damage_choices(sheet, quoted.skill) if quoted.damage_type],
        "toggles": toggles_of(quoted.control),
        "most_potency": potency_limit(sheet),
    }


@sheet_page("sheets/spells/echo.html")
def echo(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    seat.require_actor()
    if request.method == "POST":
        roll = casting.echo(seat, value_from(casting.EchoOrder, request.POST))
        return saved(request, roll.get_absolute_url(), drawer="show")
    return {"roll": casting.echoable(seat)}
