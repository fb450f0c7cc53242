"""The sheet's Spells tab: the spellbook, and the workshop that works out a spell as it is composed."""

from fractions import Fraction
from typing import Any, NamedTuple

from django.http import HttpRequest

from characters.access import Seat
from common.forms import read, value_from
from dice.charts import curve_chart
from rules.emberwatch.definitions import DAMAGE_TYPES, MAGIC_SKILLS
from rules.emberwatch.magic import casting
from rules.emberwatch.magic.components import EFFECTS, FORMS, RANGES, Component
from rules.emberwatch.magic.spells import MAX_TARGETS, at_potency
from rules.emberwatch.sheet import Sheet
from rules.values import Refusal
from sheets.views.frame import Context, sheet_page
from spells import spellbook
from spells.casting import echoable
from spells.forms import WorkshopSettings, as_query, typed_design


class Option(NamedTuple):
    component: Component
    known: bool
    chosen: bool
    # What an Effect does at the Potency in the workshop.
    does: list[str]


@sheet_page("sheets/spells/tab.html")
def workshop(request: HttpRequest, seat: Seat) -> Context:
    sheet, settings = seat.sheet, value_from(WorkshopSettings, request.GET)
    typed = typed_design(sheet, request.GET)
    design = read(casting.Design, typed)
    quoted = design if isinstance(design, Refusal) else casting.what_if(sheet, design)
    pages = spellbook.pages(seat)
    is_caster = sheet.is_caster
    return {
        "pages": [(page, as_query(page.saved.spell)) for page in pages],
        "editing": next((page.saved for page in pages if page.saved.pk == settings.edit), None),
        "echoable": echoable(seat),
        "settings": settings,
        "typed": typed,
        "is_caster": is_caster,
        **_choices(
            sheet, typed, 1 if isinstance(design, Refusal) else design.potency, settings.what_if or not is_caster
        ),
        "quote": None,
        "lessons": None,
        **({"problem": quoted.message} if isinstance(quoted, Refusal) else _figures(quoted, settings)),
    }


def _choices(sheet: Sheet, typed: dict[str, Any], potency: int, everything: bool) -> Context:
    def options(table: Any, chosen: list[str]) -> list[Option]:
        every = (
            Option(each, each.key in sheet.character.components, slug in chosen, at_potency(each, potency))
            for slug, each in table.items()
        )
        return [option for option in every if everything or option.known or option.chosen]

    effects = [EFFECTS[slug] for slug in typed["effects"] if slug in EFFECTS]
    hurts = typed["skill"] in MAGIC_SKILLS and any(effect.rolls == "damage" for effect in effects)
    ranks = sheet.character.ranks
    return {
        "effects": options(EFFECTS, typed["effects"]),
        "forms": options(FORMS, [typed.get("form", "")]),
        "ranges": options(RANGES, [typed.get("range", "")]),
        "form": FORMS.get(typed.get("form", "")),
        "reach": RANGES.get(typed.get("range", "")),
        "leads": effects if len(effects) > 1 and sheet.rules.control_keep == "first" else [],
        "skills": [
            (skill, ranks[key])
            for key, skill in MAGIC_SKILLS.items()
            if everything or ranks[key] or key == typed["skill"]
        ],
        "damage_types": [DAMAGE_TYPES[key] for key in casting.damage_choices(sheet, typed["skill"])] if hurts else [],
        "shaping": casting.shaping_difficulty(sheet),
        "most_potency": casting.potency_limit(sheet),
        "most_targets": MAX_TARGETS,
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
