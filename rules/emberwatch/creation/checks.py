"""Judges a build as a whole: what is left to spend, what is wrong, and what is only unwise."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.emberwatch.book import Book
from rules.emberwatch.character import KEEP_TARGETS, Character
from rules.emberwatch.creation.build import Build, character_from
from rules.emberwatch.definitions import CORE_SKILLS, CREATION, INSTINCTS, SIZES, SKILLS
from rules.emberwatch.growth.learning import check_component, check_keep
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.magic.spells import check_spell
from rules.emberwatch.talents.talent import TakenTalent, check_choice, check_takeable
from rules.emberwatch.wealth.items import Item
from rules.frozen import frozen
from rules.values import Refusal
from rules.words import counted, joined

Place = Literal["concept", "species", "instincts", "skills", "keep", "talents", "magic", "gear"]
Slot = Literal["weapon", "shield", "armor", "kit"]
SpreadGroup = Literal["core", "other"]

SPREADS: dict[SpreadGroup, dict[int, int]] = frozen({"core": CREATION.core_spread, "other": CREATION.other_spread})
GROUP_NOUNS: dict[SpreadGroup, str] = frozen({"core": "Core skill", "other": "Martial or Magic skill"})


@dataclass(frozen=True)
class Problem(Refusal):
    # The part of the builder where the problem is fixed.
    place: Place


@dataclass(frozen=True)
class Review:
    character: Character
    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]


def review(build: Build, book: Book) -> Review:
    character = character_from(build, book)
    checks: dict[Place, Iterator[Refusal | None]] = {
        "concept": _check_name(build),
        "species": _check_species(build),
        "instincts": _check_instincts(build),
        "skills": _check_skills(build),
        "keep": _check_keeps(build, character),
        "talents": _check_talents(build, character, book),
        "magic": _check_components(build),
        "gear": _check_gear(build, book),
    }
    problems = (Problem(one.code, one.message, place) for place, found in checks.items() for one in found if one)
    return Review(character, tuple(dict.fromkeys(problems)), tuple(_warnings(build, character)))


def instinct_points_left(build: Build) -> int:
    return CREATION.instinct_points - sum(build.instincts.values())


def spread_group(skill: str) -> SpreadGroup:
    return "core" if skill in CORE_SKILLS else "other"


def spread_left(build: Build) -> dict[SpreadGroup, dict[int, int]]:
    """Count how many more skills may take each rank of the preset spread. A negative count means too many have it."""
    given = Counter((spread_group(skill), rank) for skill, rank in build.spread.items())
    return {group: {rank: n - given[group, rank] for rank, n in slots.items()} for group, slots in SPREADS.items()}


def check_starting_item(item: Item, slot: Slot) -> Refusal | None:
    if item.kind not in (("kit", "tool") if slot == "kit" else (slot,)):
        return Refusal("wrong_gear", f"{item.name} cannot be taken as your {slot}.")
    limit = CREATION.max_armor_cost if slot == "armor" else CREATION.max_arm_cost
    if slot != "kit" and item.cost > limit:
        return Refusal(
            "gear_cost", f"{item.name} has Cost {item.cost}, and a starting {slot} may cost {limit} at most."
        )
    return None


def _check_name(build: Build) -> Iterator[Refusal]:
    if not build.name:
        yield Refusal("name_missing", "Give your character a name.")


def _check_species(build: Build) -> Iterator[Refusal]:
    if not build.species:
        yield Refusal("species_missing", "Say what animal your character is.")
    if build.size is None:
        yield Refusal("size_missing", "Choose a size.")
    elif SIZES[build.size].allowed == "npc":
        yield Refusal("size_npc", f"{SIZES[build.size].name} is a size for the GM's creatures only.")


def _check_instincts(build: Build) -> Iterator[Refusal]:
    for key, points in build.instincts.items():
        if points > CREATION.max_instinct:
            name, cap = INSTINCTS[key].name, CREATION.max_instinct
            yield Refusal("instinct_cap", f"{name} is at {points}, and no Instinct starts above {cap}.")
    if left := instinct_points_left(build):
        task = f"{'Place' if left > 0 else 'Take back'} {counted(abs(left), 'Instinct point')}"
        yield Refusal("instinct_total", f"{task}: they must total {CREATION.instinct_points}.")


def _check_spread(build: Build) -> Iterator[Refusal]:
    for skill, rank in build.spread.items():
        group = spread_group(skill)
        if rank not in SPREADS[group] and rank != SKILLS[skill].start_rank:
            yield Refusal("spread_rank", f"The spread has no Rank {rank} to give to {SKILLS[skill].name}.")
    for group, slots in spread_left(build).items():
        noun = GROUP_NOUNS[group]
        if unfilled := [f"{left} at Rank {rank}" for rank, left in slots.items() if left > 0]:
            yield Refusal("spread_unfilled", f"The spread still has {noun}s to choose: {joined(unfilled)}.")
        for rank, left in slots.items():
            if left < 0:
                allowed = SPREADS[group][rank]
                message = f"The spread gives Rank {rank} to {counted(allowed, noun)}, and you have {allowed - left}."
                yield Refusal("spread_overfilled", message)


def _check_skills(build: Build) -> Iterator[Refusal]:
    if build.method == "preset":
        yield from _check_spread(build)
    elif build.spread:
        yield Refusal("spread_unused", "A build by XP alone takes no preset spread: leave the spread out.")
    for skill, rank in build.ranks.items():
        name, free = SKILLS[skill].name, build.free_rank(skill)
        if rank < free:
            yield Refusal("rank_too_low", f"{name} starts at Rank {free}, so it cannot be bought to Rank {rank}.")
        if rank > CREATION.max_rank:
            yield Refusal("rank_cap", f"{name} is at Rank {rank}, and no skill starts above {CREATION.max_rank}.")
    highest = [skill.name for key, skill in SKILLS.items() if build.rank(key) == CREATION.max_rank]
    if len(highest) > CREATION.skills_at_max_rank:
        allowed = counted(CREATION.skills_at_max_rank, "skill")
        yield Refusal("rank_cap", f"Only {allowed} may start at Rank {CREATION.max_rank}, not {joined(highest)}.")
    if build.xp_left < 0:
        spent, budget = build.xp_spent.total, CREATION.xp[build.method]
        yield Refusal("xp_overspent", f"You have spent {spent} of {budget} XP: take back {spent - budget}.")


def _check_keeps(build: Build, character: Character) -> Iterator[Refusal | None]:
    for skill, times in Counter(build.keep_picks).items():
        if skill not in CORE_SKILLS:
            yield Refusal("keep_pick_not_core", f"{SKILLS[skill].name} is not a Core skill, so it has no Keep to pick.")
        elif times > 1:
            yield Refusal("keep_pick_repeated", f"{SKILLS[skill].name} can be picked for Keep only once.")
    if len(build.keep_picks) != CREATION.keep_picks:
        task = f"Pick {CREATION.keep_picks} Core skills to start at Keep {CREATION.picked_keep}"
        yield Refusal("keep_picks", f"{task}: you have {len(build.keep_picks)}.")
    for target, keep in build.keeps.items():
        free = build.free_keep(target)
        if keep < free:
            name = KEEP_TARGETS[target]
            yield Refusal("keep_too_low", f"{name} starts at Keep {free}, so it cannot be bought to Keep {keep}.")
        elif keep > free:
            yield check_keep(character, target, keep)


def _check_talents(build: Build, character: Character, book: Book) -> Iterator[Refusal | None]:
    if len(build.talents) > CREATION.talents:
        yield Refusal(
            "talent_slots", f"You start with {CREATION.talents} Talents, and have chosen {len(build.talents)}."
        )
    taken = []
    for pick in build.talents:
        if pick.talent in book.talents:
            taken.append(TakenTalent(talent=book.talents[pick.talent], choice=pick.choice or None))
        else:
            yield Refusal("unknown_talent", f"There is no Talent called “{pick.talent}” at this table.")
    for at, one in enumerate(taken):
        yield check_takeable(one.talent, taken[:at] + taken[at + 1 :], book.talents, character)
        yield check_choice(one.talent, one.choice)


def _check_components(build: Build) -> Iterator[Refusal | None]:
    for key in build.learned:
        others = [*CREATION.free_components, *build.components]
        others.remove(key)
        yield check_component(others, key)
    yield from map(check_spell, build.spells)


def _check_gear(build: Build, book: Book) -> Iterator[Refusal | None]:
    slots: dict[Slot, tuple[str | None, ...]] = {
        "weapon": build.weapons,
        "shield": (build.shield,),
        "armor": (build.armor,),
        "kit": build.kits,
    }
    for slot, keys in slots.items():
        for key in keys:
            if key and key in book.items:
                yield check_starting_item(book.items[key], slot)
            elif key is not None:
                yield Refusal("unknown_gear", f"There is no {slot} called “{key}” at this table.")
    if len(build.weapons) + bool(build.shield) > CREATION.arms:
        yield Refusal("too_many_arms", "You start with two weapons, or with one weapon and a shield.")
    if len(build.kits) > CREATION.kits:
        yield Refusal("too_many_kits", f"You start with {CREATION.kits} kits or tools, and have {len(build.kits)}.")
    if build.magic_ranks and not any(book.items[key].is_focus for key in build.weapons if key in book.items):
        yield Refusal(
            "focus_missing", "You have a Magic skill, so one of your weapons must be a focus, such as a Wand."
        )


def _warnings(build: Build, character: Character) -> Iterator[Problem]:
    if build.species.casefold() in ("human", "humans"):
        yield Problem("human", "This world has no humans. Choose an animal, or ask your GM.", "species")
    if build.size and SIZES[build.size].allowed == "approval":
        yield Problem("size_approval", f"A {SIZES[build.size].name} character needs the GM's approval.", "species")
    if character.talents and not any("species" in taken.talent.types for taken in character.talents):
        yield Problem("no_species_talent", "A Species Talent would show off your animal, but is optional.", "talents")
    kinds = {COMPONENTS[key].kind for key in build.components}
    if build.magic_ranks and (missing := [kind.title() for kind in ("effect", "form") if kind not in kinds]):
        yield Problem("cannot_cast", f"You know no {joined(missing, 'or')}, so you cannot cast a spell yet.", "magic")
    if build.learned and not build.magic_ranks:
        yield Problem("no_magic_skill", "With no Magic skill, you cannot cast with these components.", "magic")
