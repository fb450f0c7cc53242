"""The tabs of a sheet: first those used at the table, then those used between sessions."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from characters.access import Seat

register = template.Library()

AT_THE_TABLE = {
    "sheets:sheet": "Play",
    "sheets:spells": "Spells",
    "sheets:gear": "Gear",
    "sheets:talents": "Talents",
    "sheets:rolls": "Rolls",
}
BETWEEN_SESSIONS = {
    "sheets:spend": "Spend XP",
    "sheets:grow": "Grow",
    "sheets:story": "Story",
    "sheets:ledger": "Ledger",
}


@lru_cache(maxsize=1024)
def tab_urls(character_id: str) -> dict[str, str]:
    return {name: reverse(name, args=[character_id]) for name in AT_THE_TABLE | BETWEEN_SESSIONS}


@register.simple_tag
def sheet_tabs(seat: Seat, path: str) -> SafeString:
    picks = seat.state.pending.total if seat.may_act and seat.state.active else 0
    return _tabs(seat.id, path, picks)


@lru_cache(maxsize=1024)
def _tabs(character_id: str, path: str, picks: int) -> SafeString:
    urls = tab_urls(character_id)
    mark = SafeString(' aria-current="page"')
    badge = format_html('<span class="badge">{}<span class="visually-hidden"> to pick</span></span>', picks)

    def links(tabs: dict[str, str]) -> SafeString:
        rows = (
            (
                urls[name],
                mark if urls[name] == path else "",
                label,
                badge if picks and name == "sheets:grow" else "",
            )
            for name, label in tabs.items()
        )
        return format_html_join("", '<a href="{}"{}>{} {}</a>', rows)

    return format_html(
        '<nav class="tabs sheet-tabs" aria-label="Sheet"><div>{}</div><div>{}</div></nav>',
        links(AT_THE_TABLE),
        links(BETWEEN_SESSIONS),
    )
