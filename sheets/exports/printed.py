"""The data for a character's PDFs. The layouts are in templates/print."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from characters import portraits, prose
from characters.access import Seat
from common.printing import Paper, Printed, print_cards, print_document
from rules.emberwatch.definitions import CORE_SKILLS, GROWTH, INSTINCTS, SKILLS
from rules.emberwatch.dice.pools import DIFFICULTIES
from rules.emberwatch.figures import Figure
from rules.emberwatch.sheet import Sheet
from rules.values import Refusal, Refused
from sheets.exports import wording
from sheets.exports.wording import Entry

Document = Literal["sheet", "cards"]
Data = dict[str, Any]

MOST_BOXES = 150
BLANK_BOXES = 60
# Past this many letters, a list on page one points to the full one behind it.
LONGEST_SUMMARY = 420
MOST_ATTACKS = 9
DIFFICULTY_LINE = " · ".join(f"{name} {target}" for name, target in DIFFICULTIES.items())
MOVEMENT = ("Speed", "Sprint", "Swim", "Standing jump", "Running jump", "Vertical jump")


def chapters_of(seat: Seat, private_notes: bool = False) -> dict[str, list[Entry]]:
    """Collect the long texts that this user may read, by heading: Talents, spells, gear, story and so on."""
    chapters = wording.public_chapters(seat.sheet)
    if seat.may_act:
        chapters |= {"Gear": wording.gear(seat.sheet, with_notes=True), "Spells": wording.spells(seat)}
    passages = prose.readable(seat).items()
    shown = {name: text for name, text in passages if private_notes or prose.FIELDS[name].readers != "owner"}
    return chapters | {"Story": wording.story(shown)}


def _gauge(name: str, current: int, maximum: Figure) -> Data:
    drawn = min(maximum.total, MOST_BOXES)
    return {
        "name": name,
        "left": f"{current} of {maximum.total}".replace("-", "−"),
        "boxes": drawn,
        "struck": max(0, drawn - current),
        "note": _brief([maximum.arithmetic], 160),
    }


def _brief(words: Sequence[str], longest: int = LONGEST_SUMMARY) -> str:
    text = ", ".join(words)
    return text if len(text) <= longest else text[:longest].rsplit(", ", 1)[0] + " … (see overleaf)"


def _summaries(sheet: Sheet) -> list[tuple[str, str, int]]:
    state = sheet.character
    lists = {
        "Actions and Reactions": wording.turn(sheet),
        "Resistance and Conditions": [*wording.resistances(sheet), *wording.conditions(sheet)],
        "Talents": [entry.name for entry in wording.talents(sheet)],
        "Counters": wording.counters(sheet),
        "Magic": wording.magic(sheet),
        "Gear": [carried.name for carried in state.items],
        "Wealth": [wording.resources(sheet), *(asset.name for asset in state.assets)],
    }
    return [(title, _brief(words), 0) for title, words in lists.items() if words]


def sheet_data(seat: Seat, private_notes: bool = False) -> Data:
    sheet, state = seat.sheet, seat.state
    portrait = portraits.jpeg_of(seat.character)
    feet = (sheet.speed, sheet.sprint, sheet.swim, *sheet.jumps)
    attacks = [
        {
            "name": attack.name,
            "skill": attack.skill.name,
            "dice": attack.recipe.dice_rolled,
            "keep": attack.recipe.dice_kept,
            "about": wording.attack_notes(attack),
        }
        for attack in sorted(sheet.attacks, key=lambda one: one.carried is not None and one.carried.place == "stowed")
    ]
    chapters = chapters_of(seat, private_notes) | {
        "More attacks": wording.attacks(sheet) if len(attacks) > MOST_ATTACKS else []
    }
    return {
        "name": state.name,
        "about": " · ".join([wording.standing(sheet), *([seat.campaign.name] if seat.campaign else [])]),
        "portrait": list(portrait) if portrait else None,
        "progress": [("Level", state.level), ("XP earned", state.xp_earned), ("XP to spend", state.xp_unspent)],
        "gauges": [_gauge("HP", *sheet.hp), _gauge("Soak", *sheet.soak)],
        "instincts": [(instinct.name, state.instincts[key]) for key, instinct in INSTINCTS.items()],
        "max_rank": GROWTH.max_rank,
        "core": [
            {"name": line.skill.name, "rank": line.rank, "dice": line.recipe.dice_rolled, "keep": line.keep}
            for line in sheet.skills.values()
            if line.recipe
        ],
        "trained": [{"name": line.skill.name, "rank": line.rank} for line in sheet.skills.values() if not line.recipe],
        "movement": [(label, figure.total) for label, figure in zip(MOVEMENT, feet, strict=True)],
        "attacks": attacks[:MOST_ATTACKS],
        "summaries": _summaries(sheet),
        "difficulties": DIFFICULTY_LINE,
        "chapters": [
            {"title": title, "entries": [entry._asdict() for entry in entries]}
            for title, entries in chapters.items()
            if entries
        ],
    }


def cards_data(seat: Seat) -> Data:
    chapters = chapters_of(seat)
    kinds = {"Spell": chapters["Spells"], "Talent": chapters["Talents"]}
    cards = [{"kind": kind, **entry._asdict()} for kind, entries in kinds.items() for entry in entries]
    if not cards:
        raise Refused(Refusal("no_cards", f"{seat.state.name} has no Talents or saved spells to make cards of."))
    return {"name": seat.state.name, "cards": cards}


def print_character(seat: Seat, document: Document, paper: Paper, private_notes: bool = False) -> Printed:
    if document == "cards":
        return print_cards(seat.state.name, cards_data(seat)["cards"], paper)
    return print_document("character", sheet_data(seat, private_notes), paper)


@cache
def print_blank(paper: Paper) -> Printed:
    gauges = {"HP": "(Fortitude + level) × 5", "Soak": "Fortitude + armor + shield + Talents"}
    lines = {
        "Actions and Reactions": 1,
        "Resistance and Conditions": 1,
        "Talents": 3,
        "Magic": 3,
        "Gear": 3,
        "Wealth": 1,
    }
    data = {
        "name": "",
        "portrait": None,
        "progress": [(label, "") for label in ("Level", "XP earned", "XP to spend")],
        "gauges": [
            {"name": name, "left": "", "boxes": BLANK_BOXES, "struck": 0, "note": note} for name, note in gauges.items()
        ],
        "instincts": [(instinct.name, "") for instinct in INSTINCTS.values()],
        "max_rank": GROWTH.max_rank,
        "core": [
            {"name": skill.name, "rank": skill.start_rank, "dice": "", "keep": ""} for skill in CORE_SKILLS.values()
        ],
        "trained": [{"name": skill.name, "rank": 0} for key, skill in SKILLS.items() if key not in CORE_SKILLS],
        "movement": [(label, "") for label in MOVEMENT],
        "attacks": [],
        "summaries": [(title, "", count) for title, count in lines.items()],
        "difficulties": DIFFICULTY_LINE,
        "chapters": [{"title": title} for title in ("Talents", "Spells", "Story")],
    }
    return print_document("character", data, paper)


def _party_facts(sheet: Sheet) -> dict[str, str]:
    state = sheet.character
    trained = [f"{line.skill.name} {line.rank}" for line in sheet.skills.values() if line.rank and not line.recipe]
    return {
        "": wording.standing(sheet),
        "HP, Soak, Speed": f"{sheet.hp.maximum.total} HP, {sheet.soak.maximum.total} Soak, {sheet.speed.total} ft",
        "XP": f"{state.xp_earned} earned, {state.xp_unspent} unspent",
        "Instincts": ", ".join(
            f"{one.name[:3]}\N{NO-BREAK SPACE}{state.instincts[key]}" for key, one in INSTINCTS.items()
        ),
        "Martial and Magic": ", ".join(trained),
        "Attacks": ", ".join(f"{attack.name} {attack.recipe.pool}" for attack in sheet.attacks),
        "Resistance": ", ".join(wording.resistances(sheet)),
        "Talents": ", ".join(entry.name for entry in wording.talents(sheet)),
    }


def print_party(name: str, seats: Sequence[Seat], paper: Paper) -> Printed:
    sheets = [seat.sheet for seat in seats if not seat.character.is_draft and seat.state.active]
    if not sheets:
        raise Refused(Refusal("no_party", "Nobody is in play yet, so there is no party to print."))
    party = [
        {
            "name": sheet.character.name,
            "facts": [
                fact[:LONGEST_SUMMARY] + "…" * (len(fact) > LONGEST_SUMMARY) for fact in _party_facts(sheet).values()
            ],
            "ranks": [line.rank for line in sheet.skills.values() if line.recipe],
            "pools": [str(line.recipe.pool) for line in sheet.skills.values() if line.recipe],
        }
        for sheet in sheets
    ]
    skills = [skill.name for skill in CORE_SKILLS.values()]
    return print_document(
        "party", {"name": name, "party": party, "facts": [*_party_facts(sheets[0])], "skills": skills}, paper
    )
