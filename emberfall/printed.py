"""The printed sheets: a page for each member, and one for what the party shares."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse

from common.printing import Paper, pdf_download, print_document
from emberfall.models import SavedParty
from rules.emberfall.definitions import DIFFICULTIES, NUMBERS, STATS, TALENTS, Gift
from rules.emberfall.figures import Figures, figures_of
from rules.emberfall.gear import Item
from rules.emberfall.party import Party
from rules.emberfall.powers import Power


def _entry(name: str, about: str = "", text: str = "") -> dict[str, str]:
    return {"name": name, "about": about, "text": text}


def _power(power: Power, about: str) -> dict[str, str]:
    return _entry(power.name, about, f"{power.summary} {power.note}".strip())


def _item(item: Item, count: int = 1) -> dict[str, str]:
    return _entry(item.name, "legendary" if item.legendary else f"× {count}" if count > 1 else "", item.summary)


def _gift(figures: Figures, gift: Gift) -> dict[str, str]:
    level = figures.party.level
    if level < gift.level:
        about = f"from level {gift.level}"
    elif not figures.has(gift.key):
        about = "left to the story"
    else:
        about = f"{figures.uses_left(gift.key)} of {gift.uses_at(level)} a {gift.recharge}" if gift.uses else ""
    return _entry(gift.name, about, gift.help)


def _filled(sections: Iterable[tuple[str, list[dict[str, str]]]]) -> list[tuple[str, list[dict[str, str]]]]:
    return [(title, entries) for title, entries in sections if entries]


def _member(figures: Figures) -> dict[str, Any]:
    hero, party = figures.hero, figures.party
    fighting = [("Guard", figures.guard.total), ("Strike", f"{figures.strike.total:+}"), ("Damage", figures.damage)]
    gauges = [("Vitality", figures.vitality, figures.max_vitality.total)]
    if figures.casting:
        fighting += [("Spell Strike", f"{figures.spell_strike:+}"), ("Spell Difficulty", figures.spell_difficulty)]
        gauges.append(("Energy", figures.energy, figures.max_energy.total))
    status = "" if hero.standing else ", Down" if hero.alive else ", dead"
    return {
        "name": hero.name,
        "about": f"Level {party.level} {hero.its_folk.name} {hero.its_calling.name}{status}",
        "stats": [(stat.name, figures.stats[key]) for key, stat in STATS.items()],
        "fighting": fighting,
        "gauges": gauges,
        "breaths": [("Holds", hero.condition.holds), ("Slips", hero.condition.slips)] if party.full_rules else [],
        "talents": [
            (talent.name, talent.stat.title(), hero.has_talent(key), f"{figures.talent_bonus(key):+}")
            for key, talent in TALENTS.items()
        ],
        "sections": _filled(
            [
                ("Gear", [_item(item) for item in hero.gear]),
                ("Knacks and trait", [_gift(figures, gift) for gift in figures.gifts]),
                ("Legend skills", [_power(skill, f"once a {skill.recharge}") for skill in figures.skills.values()]),
                ("Spells", [_power(each, f"{each.tier}, {each.energy} Energy") for each in figures.spells.values()]),
            ]
        ),
    }


def _deeds(party: Party) -> list[dict[str, str]]:
    shown = (deed for _, deed in party.deeds_in_order if not deed.secret)
    return [
        _entry(deed.name, f"title: {deed.title}") if deed.earned else _entry(deed.name, "not yet done", deed.hint)
        for deed in shown
    ]


def printed_party(party: Party) -> dict[str, Any]:
    """Return the content of a party's printed sheets, for the PDF and the offline copy."""
    return {
        "name": party.name,
        "members": [_member(figures) for figures in figures_of(party)],
        "last_breath": {"boxes": NUMBERS.breaths, "hold_on": NUMBERS.hold_on},
        "difficulties": list(DIFFICULTIES.items()),
        "standing": [
            ("Level", party.level),
            ("XP", party.xp),
            ("Gold", party.gold),
            ("Day", party.day),
            ("Breathers left", party.breathers_left),
            ("Difficulty", party.difficulty.title()),
        ],
        "pack": [_item(stack.item, stack.count) for stack in party.pack],
        "deeds": _deeds(party),
    }


def party_pdf(saved: SavedParty, paper: Paper) -> HttpResponse:
    return pdf_download(print_document("emberfall", printed_party(saved.read()), paper), saved.name)
