"""Form fields that a character's drawers share with an enemy's."""

from collections.abc import Mapping
from typing import Any

from django import template

from rules.emberwatch.combat.conditions import CONDITIONS
from rules.emberwatch.dice.records import Record
from rules.emberwatch.magic.spell_effects import lands

register = template.Library()
register.filter("lands", lands)

_KINDS_BY_EFFECT = {
    "vigor": (CONDITIONS["fortified"], CONDITIONS["weakened"]),
    "influence": (CONDITIONS["inspired"], CONDITIONS["shaken"]),
}


@register.inclusion_tag("sheets/play/_condition_fields.html")
def condition_fields(typed: Mapping[str, Any]) -> dict[str, Any]:
    """A ConditionOrder's, for a live form: which of them show depends on the Condition chosen."""
    return {"typed": typed, "kinds": CONDITIONS.values(), "kind": CONDITIONS.get(typed.get("condition", ""))}


@register.inclusion_tag("sheets/play/_intent_fields.html")
def intent_fields(record: Record) -> dict[str, Any]:
    """An Intent's, if the spell leaves the caster anything to choose."""
    effects = record.cast.spell.effects if record.cast else ()
    return {"choices": [(effect, kinds) for effect, kinds in _KINDS_BY_EFFECT.items() if effect in effects]}
