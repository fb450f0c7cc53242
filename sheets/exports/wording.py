"""A sheet in plain words, for the PDF, the stat block and the read-only page."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from characters.access import Seat
from characters.models import Passage
from characters.prose import FIELDS
from rules.emberwatch.definitions import DAMAGE_TYPES, MAGIC_SKILLS
from rules.emberwatch.dice.odds import percent
from rules.emberwatch.growth.differences import RESET_NAMES
from rules.emberwatch.magic.components import COMPONENTS, EFFECTS
from rules.emberwatch.magic.spells import at_potency
from rules.emberwatch.sheet import Attack, Sheet
from rules.emberwatch.talents.counters import Track, tracks
from rules.emberwatch.wealth.items import CarriedItem
from rules.words import counted
from spells import spellbook

PLACES = {"hand": "in hand", "worn": "worn", "stowed": ""}


class Entry(NamedTuple):
    name: str
    about: str
    text: str


def _listed(*phrases: str) -> str:
    return " · ".join(filter(None, phrases))


def standing(sheet: Sheet) -> str:
    state = sheet.character
    status = sheet.status.capitalize() if sheet.status != "up" else ""
    return _listed(f"Level {state.level} {state.species}", sheet.size.name, status, "Retired" * state.retired)


def resistances(sheet: Sheet) -> list[str]:
    return [f"{DAMAGE_TYPES[key].name} {figure.total:+}" for key, figure in sheet.resistances.items()]


def conditions(sheet: Sheet) -> list[str]:
    return [condition.text for condition in sheet.character.conditions]


def resources(sheet: Sheet) -> str:
    return f"Resources {sheet.character.resources}, Keep {sheet.resources.dice_kept}"


def attack_notes(attack: Attack) -> str:
    return ", ".join(
        [DAMAGE_TYPES[attack.damage_type].name, *(attack.carried.item.tag_names if attack.carried else ())]
    )


def attacks(sheet: Sheet) -> list[Entry]:
    return [
        Entry(attack.name, _listed(f"{attack.skill.name} {attack.recipe.pool}", attack_notes(attack)), "")
        for attack in sheet.attacks
    ]


def _counter(track: Track) -> str:
    left = f"{track.left} of {track.maximum}" if track.maximum else str(track.left)
    back = "" if track.counter.resets == "never" else f", reset {RESET_NAMES[track.counter.resets]}"
    return f"{track.counter.name}: {left}{back}"


def counters(sheet: Sheet) -> list[str]:
    keys = dict.fromkeys(taken.talent.key for taken in sheet.character.talents)
    return [f"{track.talent.name} ({_counter(track)})" for key in keys for track in tracks(sheet.character, key)]


def turn(sheet: Sheet) -> list[str]:
    """How many Actions and Reactions the character has, and the Talents that are spent as each."""

    def named(kind: str, usual: str) -> str:
        own = (taken.name for taken in sheet.character.talents if kind in taken.talent.types)
        return ", ".join(dict.fromkeys([usual, *own]))

    return [
        f"{counted(sheet.actions.total, 'Action')} a turn ({named('action', 'attack, cast, move, Defend')})",
        f"{counted(sheet.reactions.total, 'Reaction')} a round ({named('reaction', 'Dodge')})",
    ]


def talents(sheet: Sheet) -> list[Entry]:
    times = Counter(taken.name for taken in sheet.character.talents)
    entries = []
    for name, taken in {taken.name: taken for taken in sheet.character.talents}.items():
        talent = taken.talent
        about = _listed(
            ", ".join(talent.types).capitalize(),
            *(modifier.given(taken.choice).text for modifier in talent.modifiers if talent.source == "homebrew"),
            *map(_counter, tracks(sheet.character, talent.key)),
            "Unofficial" * (talent.source != "book"),
        )
        entries.append(Entry(name + f" ×{times[name]}" * (times[name] > 1), about, talent.description))
    return entries


def _item(carried: CarriedItem) -> Entry:
    item, known = carried.item, carried.item.hidden[: carried.identified]
    about = _listed(
        PLACES[carried.place],
        item.name if carried.label else "",
        *item.facts,
        f"{carried.uses_spent} spent" * bool(carried.uses_spent),
        *(secret.text for secret in known),
        *(modifier.text for secret in known for modifier in secret.modifiers),
        "Not fully Identified" * (len(known) < len(item.hidden)),
        "Unofficial" * (item.source != "book" and item.kind != "personal"),
    )
    return Entry(carried.name, about, item.description)


def gear(sheet: Sheet, *, with_notes: bool = False) -> list[Entry]:
    entries = ((_item(carried), carried.note * with_notes) for carried in sheet.character.items)
    return [entry._replace(text=f"{entry.text}\n{note}".strip()) for entry, note in entries]


def assets(sheet: Sheet) -> list[Entry]:
    return [Entry(asset.name, ", ".join(asset.tags), "") for asset in sheet.character.assets]


def _casts(sheet: Sheet) -> bool:
    return bool(sheet.character.magic_ranks or any(known.kind != "range" for known in sheet.components))


def components(sheet: Sheet) -> list[Entry]:
    def about(key: str) -> str:
        component, keep = COMPONENTS[key], sheet.effect_keeps.get(key)
        costs = ", ".join(f"{cost} at {feet} ft" for feet, cost in component.sizes.items()) or component.cost
        return _listed(component.kind.capitalize(), f"Cost {costs}", f"Keep {keep}" if keep else "")

    return [Entry(known.name, about(known.key), known.help) for known in sheet.components if _casts(sheet)]


def magic(sheet: Sheet) -> list[str]:
    """Describe a character's magic: Control dice for each Magic skill, then the components."""
    if not _casts(sheet):
        return []
    any_effect = [next(iter(COMPONENTS))]
    control = [
        f"{skill.name} Control {sheet.control(key, any_effect).dice_rolled}D"
        for key, skill in MAGIC_SKILLS.items()
        if sheet.character.ranks[key]
    ]
    keeps = sheet.effect_keeps
    return control + [
        f"{one.name} (Keep {keeps[one.key]})" if one.key in keeps else one.title for one in sheet.components
    ]


def _spell(page: spellbook.Page) -> Entry:
    spell, quote = page.saved.spell, page.quote
    about = _listed(
        spell.summary,
        (spell.intent or "").capitalize(),
        f"Difficulty {quote.difficulty.total}, Control {quote.control.pool}" if quote else "",
        page.mark.message if page.mark else f"Lash {percent(quote.lash_chance)}" if quote else "",
    )
    effects = (f"{EFFECTS[key].name}: {'; '.join(at_potency(EFFECTS[key], spell.potency))}" for key in spell.effects)
    return Entry(spell.name, about, "\n".join([*effects, spell.description]).strip())


def spells(seat: Seat) -> list[Entry]:
    return [_spell(page) for page in spellbook.pages(seat)]


def story(passages: Mapping[str, Passage]) -> list[Entry]:
    written = ((field.label, passages[name].text) for name, field in FIELDS.items() if name in passages)
    return [Entry(label, "", text) for label, text in written if text.strip()]


def public_chapters(sheet: Sheet) -> dict[str, list[Entry]]:
    """Collect the long texts that anyone who sees the sheet may read.

    "Spells" is left empty, to hold its place in the order.
    """
    return {
        "Talents": talents(sheet),
        "Spells": [],
        "Spell components": components(sheet),
        "Gear": gear(sheet),
        "Assets": assets(sheet),
    }
