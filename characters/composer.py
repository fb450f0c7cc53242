"""Reads the spell composer's form and lists its options, for the builder and the sheet.

Fields that another choice has made irrelevant are dropped, so no change of mind is an error.
"""

from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict
from pydantic import Field

from common.forms import posted_fields
from rules.emberwatch.definitions import DAMAGE_TYPES, MAGIC_SKILLS
from rules.emberwatch.growth.gains import strongest_magic
from rules.emberwatch.magic import casting
from rules.emberwatch.magic.casting import Design, damage_types
from rules.emberwatch.magic.components import EFFECTS, FORMS, RANGES, Component
from rules.emberwatch.magic.spells import MAX_TARGETS, at_potency
from rules.emberwatch.sheet import Sheet
from rules.values import Line, Value, Whole


class WorkshopSettings(Value):
    """The workshop's settings, apart from the spell itself."""

    what_if: bool = False
    # The chance of Lash that the caster will accept, in per cent.
    risk: Annotated[Whole, Field(ge=0, le=100)] = 25
    # The saved spell that is being changed.
    edit: Line = ""


class Option(NamedTuple):
    component: Component
    known: bool
    chosen: bool
    # What an Effect does at the chosen Potency.
    does: list[str]


def _first_spell(sheet: Sheet) -> dict[str, Any]:
    known = {
        kind: [each.slug for each in sheet.components if each.kind == kind] for kind in ("effect", "form", "range")
    }
    form = FORMS[known["form"][-1] if known["form"] else "ray"]
    reaches = [reach for reach in known["range"] if not form.ranges or reach in form.ranges]
    return {"effects": known["effect"][:1] or ["blast"], "form": form.slug, "range": (reaches or ["touch"])[-1]}


def typed_design(sheet: Sheet, sent: QueryDict) -> dict[str, Any]:
    typed = {"skill": strongest_magic(sheet.character), "potency": "1"} | posted_fields(Design, sent)
    if "form" not in sent:
        typed = _first_spell(sheet) | typed
    typed["effects"] = sorted(typed.get("effects", ()), key=lambda slug: slug != sent.get("lead"))
    idle = set()
    if form := FORMS.get(typed.get("form", "")):
        sizes = list(map(str, form.sizes))
        if sizes and typed.get("size") not in sizes:
            typed["size"] = sizes[0]
        uses = {"size": form.sizes, "targets": form.per_target, "spare_allies": form.area}
        idle = {name for name, used in uses.items() if not used}
    if typed["skill"] in MAGIC_SKILLS and typed.get("damage_type") not in damage_types(sheet, typed["skill"]):
        idle.add("damage_type")
    return {name: value for name, value in typed.items() if name not in idle}


def composer_options(sheet: Sheet, typed: dict[str, Any], potency: int, everything: bool) -> dict[str, Any]:
    """Build the options for the composer's form. `everything` includes those that the caster does not know."""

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


def as_fields(spell: Value) -> list[tuple[str, Any]]:
    values = spell.model_dump(exclude_defaults=True).items()
    return [(name, one) for name, value in values for one in (value if isinstance(value, tuple) else [value])]


def as_query(design: Design, **more: str) -> str:
    return urlencode([*as_fields(design.as_a(Design)), *more.items()])
