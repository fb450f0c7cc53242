"""The sheet's five sections, and the pages under each."""

from common.jinja import url

SECTIONS = {
    "Play": ("sheets:sheet",),
    "Magic": ("sheets:spells",),
    "Gear": ("sheets:gear",),
    "Grow": ("sheets:spend", "sheets:grow"),
    "More": ("sheets:talents", "sheets:rolls", "sheets:story", "sheets:ledger", "sheets:share"),
}


def tab_urls(character_id: str) -> dict[str, str]:
    return {name: url(name, character_id) for names in SECTIONS.values() for name in names}


def section_of(view_name: str) -> str:
    return next((section for section, names in SECTIONS.items() if view_name in names), "More")
