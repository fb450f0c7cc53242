"""The tabs of a sheet: first those used at the table, then those used between sessions."""

from common.jinja import url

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


def tab_urls(character_id: str) -> dict[str, str]:
    return {name: url(name, character_id) for name in AT_THE_TABLE | BETWEEN_SESSIONS}
