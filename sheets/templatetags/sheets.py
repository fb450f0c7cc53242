"""The rows that a sheet repeats most. Built as strings, they take a fraction of a template loop's time."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from characters.models import Character
from common.templatetags.drawings import pips
from rules.emberwatch.definitions import GROWTH
from rules.emberwatch.figures import Recipe
from rules.emberwatch.sheet import Attack, Sheet

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=1024)
def pool_figure(name: str, recipe: Recipe) -> SafeString:
    """A pool that opens to its parts."""
    lines = [
        f"Dice {recipe.dice_rolled} = {recipe.dice.arithmetic}",
        f"Keep {recipe.dice_kept}" + (f" = {recipe.keep.arithmetic}" if len(recipe.keep.parts) > 1 else ""),
        *(f"{bonus.source}: {bonus.modifier.text}" for bonus in recipe.toggles),
    ]
    return format_html(
        '<details class="figure pool"><summary><span class="visually-hidden">{0} pool</span>'
        '<b data-figure="{0}">{1}k{2}</b></summary><ul class="plain">{3}</ul></details>',
        name,
        recipe.dice_rolled,
        recipe.dice_kept,
        format_html_join("", "<li>{}</li>", ((line,) for line in lines)),
    )


@lru_cache(maxsize=4096)
def _skill_row_end(name: str, rank: int, recipe: Recipe) -> str:
    """Most characters share most of their rows, and a change to one leaves the rest as they were."""
    return f"<b>{name}</b> {pips(rank, most=GROWTH.max_rank, label='Rank')}</a>{pool_figure(name, recipe)}</li>"


@register.simple_tag
def skill_rollers(sheet: Sheet, roll_url: str) -> SafeString:
    url = escape(roll_url)
    rows = "".join(
        (f'<li><a data-drawer href="{url}?skill={key}">' if url else "<li><a>")
        + _skill_row_end(line.skill.name, line.rank, line.recipe)
        for key, line in sheet.skills.items()
        if line.recipe
    )
    return mark_safe(f'<ul class="rollers columns">{rows}</ul>')


@register.filter
def in_hand_first(attacks: list[Attack]) -> list[Attack]:
    """Then bare hands, then whatever would have to be drawn."""
    return sorted(attacks, key=lambda one: 1 if one.carried is None else 2 if one.carried.place == "stowed" else 0)


@register.simple_tag
def portrait(character: Character, url: str = "") -> SafeString:
    """The picture, at `url` for a reader with no account, or else the name's first letter."""
    if not character.portrait_version:
        return format_html('<span class="portrait" aria-hidden="true">{}</span>', character.name[0].upper())
    url = url or reverse("sheets:portrait", args=[character.pk])
    return format_html('<img class="portrait" src="{}?v={}" alt="">', url, character.portrait_version)
