"""Whether a character that comes from outside could have been made here."""

from collections.abc import Iterable

from rules.emberwatch.character import Character
from rules.emberwatch.items import ITEMS, Item
from rules.emberwatch.levels import keeps_price, ranks_price
from rules.emberwatch.starter import STARTER_TALENTS
from rules.emberwatch.tables import CREATION, GROWTH, SKILLS
from rules.emberwatch.talents import TALENTS, Talent
from rules.values import Refusal


def check_start(character: Character) -> Refusal | None:
    """Both methods of creation come to the same XP, so a new character is always worth that much."""
    picked_keeps = CREATION.keep_picks * keeps_price(GROWTH.base_keep, CREATION.picked_keep)
    bought_components = len(character.components) - len(CREATION.free_components) - character.component_picks
    worth = (
        sum(ranks_price(key, SKILLS[key].start_rank, rank) for key, rank in character.ranks.items())
        + sum(keeps_price(GROWTH.base_keep, keep) for keep in character.keeps.values())
        - picked_keeps
        + bought_components * GROWTH.component_price
        + character.xp_unspent
        - character.xp_earned
    )
    points, budget = sum(character.instincts.values()), CREATION.xp["advanced"]
    if worth != budget:
        fault = f"is worth {worth} XP, not {budget}"
    elif points != CREATION.instinct_points:
        fault = f"has {points} Instinct points, not {CREATION.instinct_points}"
    elif not len(character.talents) == character.talent_picks <= CREATION.talents or character.instinct_picks:
        fault = "has Talents or picks that a new character cannot have"
    else:
        return None
    return Refusal("bad_start", f"The file does not add up: the character on line 1 of its ledger {fault}.")


def check_known(character: Character) -> Refusal | None:
    """Homebrew carries itself, but what claims to be the book's or the starter set's must be there."""
    talents, items = (taken.talent for taken in character.talents), (carried.item for carried in character.items)
    sets: Iterable[tuple[str, Iterable[Talent | Item], set[str]]] = (
        ("Talent", talents, {*TALENTS, *STARTER_TALENTS}),
        ("item", items, {*ITEMS}),
    )
    for noun, entries, known in sets:
        for entry in entries:
            if entry.source != "homebrew" and entry.key not in known:
                return Refusal("unknown", f"The file names the {entry.source} {noun} “{entry.key}”, and there is none.")
    return None
