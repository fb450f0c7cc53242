"""Checks that an imported character could have been made by the builder."""

from collections.abc import Iterable

from rules.emberwatch.character import Character
from rules.emberwatch.definitions import CREATION, GROWTH, SIZES, SKILLS
from rules.emberwatch.growth.levels import keeps_price, ranks_price
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import TALENTS, Talent
from rules.emberwatch.wealth.items import ITEMS, Item
from rules.values import Refusal

# The fields that `character_from` sets. Only later ledger lines change the rest.
_CHOSEN = {"name", "species", "size", "instincts", "ranks", "keeps", "components", "talents", "items"}
_COUNTED = {"xp_earned", "xp_unspent", "further_level_xp", "talent_picks", "component_picks"}


def _beyond_creation(character: Character) -> str | None:
    """Name the first field that no build could have given, or return None."""
    components, ranks = character.components, character.ranks
    possible = {
        "size": SIZES[character.size].allowed != "npc",
        "instincts": max(character.instincts.values()) <= CREATION.max_instinct,
        "ranks": all(SKILLS[key].start_rank <= rank <= CREATION.max_rank for key, rank in ranks.items())
        and list(ranks.values()).count(CREATION.max_rank) <= CREATION.skills_at_max_rank,
        "keeps": all(
            GROWTH.base_keep < keep <= max(CREATION.picked_keep, character.keep_limit(target))
            for target, keep in character.keeps.items()
        ),
        "components": len({*components, *CREATION.free_components}) == len(set(components)) == len(components),
        "component_picks": 0 <= character.component_picks <= character.magic_ranks,
        "items": all(carried.id == number for number, carried in enumerate(character.items, 1)),
        "xp_earned": 0 <= character.xp_earned <= character.xp_unspent,
    }
    for name, field in Character.model_fields.items():
        if name not in _CHOSEN | _COUNTED:
            possible[name] = getattr(character, name) == field.default
    return next((name for name, holds in possible.items() if not holds), None)


def check_start(character: Character) -> Refusal | None:
    """Refuse an imported character whose start no build could give.

    Both methods of creation come to the same XP, so a new character is always worth that much.
    """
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
    elif not len(character.talents) == character.talent_picks <= CREATION.talents:
        fault = "has Talents that a new character cannot have"
    elif field := _beyond_creation(character):
        fault = f"is not new: creation cannot give its “{field}”"
    else:
        return None
    return Refusal("bad_start", f"The file does not add up: the character on line 1 of its ledger {fault}.")


def check_known(character: Character) -> Refusal | None:
    """Refuse a Talent or item that claims to be the book's or the starter set's, and is not.

    Homebrew needs no check.
    """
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
