"""The sheet's Spells tab: the spellbook, and the workshop that works out a spell as it is composed."""

from fractions import Fraction

from django.http import HttpRequest

from characters.access import Seat
from characters.composer import WorkshopSettings, as_query, composer_options, typed_design
from common.forms import read, value_from
from dice.charts import curve_chart
from rules.emberwatch.magic import casting
from rules.values import Refusal
from sheets.views.frame import Context, sheet_page
from spells import spellbook
from spells.casting import echoable, with_usual_damage


@sheet_page("sheets/spells/tab.html")
def workshop(request: HttpRequest, seat: Seat) -> Context:
    sheet, settings = seat.sheet, value_from(WorkshopSettings, request.GET)
    typed = typed_design(sheet, request.GET)
    design = read(casting.Design, typed)
    quoted = design if isinstance(design, Refusal) else casting.what_if(sheet, with_usual_damage(seat, design))
    pages = spellbook.pages(seat)
    is_caster = sheet.is_caster
    return {
        "pages": [(page, as_query(page.saved.spell)) for page in pages],
        "editing": next((page.saved for page in pages if page.saved.pk == settings.edit), None),
        "echoable": echoable(seat),
        "settings": settings,
        "typed": typed,
        "is_caster": is_caster,
        **composer_options(
            sheet, typed, 1 if isinstance(design, Refusal) else design.potency, settings.what_if or not is_caster
        ),
        "quote": None,
        "lessons": None,
        **({"problem": quoted.message} if isinstance(quoted, Refusal) else _figures(quoted, settings)),
    }


def _figures(quoted: casting.Quote, settings: WorkshopSettings) -> Context:
    curve = quoted.curve
    return {
        "quote": quoted,
        "chart": curve_chart(curve, quoted.spell.potency),
        "curve": [(potency, quoted.difficulty_at(potency).total, chance) for potency, chance in curve.items()],
        "safe_potency": quoted.highest_potency(Fraction(settings.risk, 100)),
        "lessons": casting.lessons_for(quoted.sheet, quoted.spell),
    }
