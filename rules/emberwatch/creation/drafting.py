"""Changing a draft, and saying why an option is not open to it. No change drops a choice that was made."""

from collections.abc import Mapping
from typing import Any

from rules.emberwatch.book import Book
from rules.emberwatch.character import Character
from rules.emberwatch.creation.build import MOST_SPELLS, Build
from rules.emberwatch.creation.checks import SPREADS, Slot, check_starting_item, spread_group
from rules.emberwatch.definitions import CORE_SKILLS, CREATION, GROWTH, SKILLS
from rules.emberwatch.growth.learning import check_component, check_keep
from rules.emberwatch.growth.levels import keeps_price, rank_price
from rules.emberwatch.magic.casting import NamedSpell
from rules.emberwatch.talents.talent import Talent, check_takeable
from rules.emberwatch.wealth.items import Item
from rules.values import Refusal


def revised(build: Build, fields: Mapping[str, Any]) -> Build:
    """Return the draft with these fields replaced. Raises pydantic's ValidationError for an invalid value."""
    changed = Build.model_validate({**dict(build), **fields})
    if changed.method != build.method and "spread" not in fields:
        changed = _carry_ranks_over(changed.but(method=build.method), changed)
    return _settled(changed)


def _carry_ranks_over(old: Build, new: Build) -> Build:
    """Convert a build to another creation method, keeping every skill's rank.

    The spread pays for as many as it can, and XP for the rest.
    """
    ranks = {skill: old.rank(skill) for skill in SKILLS}
    spread: dict[str, int] = {}
    if new.method == "preset":
        for group, slots in SPREADS.items():
            skills = sorted((key for key in SKILLS if spread_group(key) == group), key=lambda key: -ranks[key])
            for rank in sorted(slots, reverse=True):
                able = [key for key in skills if key not in spread and ranks[key] >= rank]
                spread |= dict.fromkeys(able[: slots[rank]], rank)
    return new.but(ranks=ranks, spread=spread)


def _settled(build: Build) -> Build:
    """Tidy an edited build: take out purchases that have become free, and give the last Core skills their Rank 1."""
    spread = {skill: rank for skill, rank in build.spread.items() if rank > SKILLS[skill].start_rank}
    unraised = {key: skill.start_rank for key, skill in CORE_SKILLS.items() if key not in spread}
    if build.method == "preset" and len(unraised) <= CREATION.core_spread[1]:
        spread |= unraised
    build = build.but(spread=spread)
    return build.but(
        ranks={skill: rank for skill, rank in build.ranks.items() if rank > build.free_rank(skill)},
        keeps={target: keep for target, keep in build.keeps.items() if keep > build.free_keep(target)},
        damage_types={weapon: kind for weapon, kind in build.damage_types.items() if weapon in build.weapons},
    )


def check_price(build: Build, price: int, xp_left: int | None = None) -> Refusal | None:
    """Refuse a price that the build cannot pay. To check many prices, pass `xp_left` so that it is added up once."""
    if price <= (left := build.xp_left if xp_left is None else xp_left):
        return None
    return Refusal("not_enough_xp", f"Needs {price - left} more XP.")


def check_next_rank(build: Build, skill: str, xp_left: int | None = None) -> Refusal | None:
    rank = build.rank(skill) + 1
    if rank > CREATION.max_rank:
        return Refusal("rank_cap", f"No skill starts above Rank {CREATION.max_rank}.")
    if rank == CREATION.max_rank:
        highest = [SKILLS[key].name for key in build.ranks if build.rank(key) >= rank]
        if len(highest) >= CREATION.skills_at_max_rank:
            return Refusal("rank_cap", f"{highest[0]} is your one skill at Rank {rank}.")
    return check_price(build, rank_price(skill, rank), xp_left)


def next_keep_price(build: Build, target: str) -> int:
    return keeps_price(build.keep(target), build.keep(target) + 1)


def check_next_keep(build: Build, character: Character, target: str, xp_left: int | None = None) -> Refusal | None:
    refusal = check_keep(character, target, build.keep(target) + 1)
    return refusal or check_price(build, next_keep_price(build, target), xp_left)


def free_components_left(build: Build) -> int:
    return max(0, build.magic_ranks - len(build.learned))


def has_gaps(build: Build) -> bool:
    """Whether a build has an optional part unfilled: a Talent or component slot, gear, or a caster's spells."""
    is_packed = build.weapons and build.armor and len(build.kits) >= CREATION.kits
    lacks_magic = free_components_left(build) or (build.magic_ranks and not build.spells)
    return bool(len(build.talents) < CREATION.talents or lacks_magic or not is_packed)


def check_next_component(build: Build, key: str) -> Refusal | None:
    refusal = check_component([*CREATION.free_components, *build.components], key)
    return refusal or (None if free_components_left(build) else check_price(build, GROWTH.component_price))


def check_next_talent(build: Build, character: Character, talent: Talent, book: Book) -> Refusal | None:
    if refusal := check_takeable(talent, character.talents, book.talents, character):
        return refusal
    if len(build.talents) >= CREATION.talents:
        return Refusal("talent_slots", f"All {CREATION.talents} Talent slots are full.")
    return None


def with_spell(build: Build, spell: NamedSpell, replacing: str = "") -> Build | Refusal:
    """Return the build with one more saved spell, or with this one in place of the spell named `replacing`."""
    if any(each.name == spell.name != replacing for each in build.spells):
        return Refusal("name_taken", f"You already have a spell called {spell.name}. Give this one another name.")
    spells = [spell if each.name == replacing else each for each in build.spells]
    if spell not in spells:
        spells.append(spell)
    if len(spells) > MOST_SPELLS:
        return Refusal("too_many_spells", f"A draft holds {MOST_SPELLS} spells. You can save more on the sheet.")
    return build.but(spells=tuple(spells))


def slot_of(item: Item) -> Slot:
    match item.kind:
        case "weapon" | "shield" | "armor":
            return item.kind
        case _:
            return "kit"


def check_next_item(build: Build, item: Item) -> Refusal | None:
    """Say why a build cannot take this item, or return None. A shield or an armor takes the place of the one before."""
    slot = slot_of(item)
    if refusal := check_starting_item(item, slot):
        return refusal
    arms = len(build.weapons) + (slot == "weapon" and build.shield is not None)
    if slot in ("weapon", "shield") and arms >= CREATION.arms:
        return Refusal("too_many_arms", "Put back a weapon or shield first.")
    if slot == "kit" and len(build.kits) >= CREATION.kits:
        return Refusal("too_many_kits", "Put back a kit first.")
    return None


def with_item(build: Build, item: Item) -> dict[str, Any]:
    """Return the build's fields that change when it takes this item."""
    slot = slot_of(item)
    if slot == "weapon":
        return {"weapons": (*build.weapons, item.key)}
    return {"kits": (*build.kits, item.key)} if slot == "kit" else {slot: item.key}


def without_item(build: Build, key: str) -> dict[str, Any]:
    """Return the build's fields that change when this item is put back. Of two daggers, one stays."""

    def less_one(keys: tuple[str, ...]) -> tuple[str, ...]:
        return keys[: keys.index(key)] + keys[keys.index(key) + 1 :] if key in keys else keys

    worn = {slot: None for slot in ("shield", "armor") if getattr(build, slot) == key}
    return {"weapons": less_one(build.weapons), "kits": less_one(build.kits), **worn}
