"""Dice as they fell, and the controls that every roll's form shares."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from common.templatetags.drawings import die
from rules.emberwatch.dice.circumstances import Toggle
from rules.emberwatch.dice.pools import ADVANTAGES, Die, Rolled

register = template.Library()


def _fate(one: Die) -> str:
    return "surged" if one.surged else "kept" if one.kept else "dropped"


@register.simple_tag
def dice_of(rolled: Rolled, size: str = "") -> SafeString:
    drawn = format_html_join("", "{}", ((die(one.face, _fate(one)),) for one in rolled.dice))
    return format_html('<span class="dice {}">{}</span>', size, drawn)


@register.inclusion_tag("dice/circumstances.html")
def circumstances(typed: Mapping[str, Any], toggles: Mapping[str, Toggle] | None = None) -> dict[str, Any]:
    """Fields `advantage` and `toggles`."""
    grades = sorted((dice, name) for name, dice in {**ADVANTAGES, "No Advantage": 0}.items())
    return {
        "grades": [(dice, name, str(dice) == typed.get("advantage", "0")) for dice, name in grades],
        "toggles": [(key, toggle, key in typed.get("toggles", ())) for key, toggle in (toggles or {}).items()],
    }
