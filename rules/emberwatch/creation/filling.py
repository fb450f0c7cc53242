"""Makes a draft's missing choices at random. What the player chose stays as it is."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from rules.emberwatch.book import Book
from rules.emberwatch.creation import drafting
from rules.emberwatch.creation.build import Build, TalentPick, character_from
from rules.emberwatch.creation.checks import instinct_points_left, spread_group, spread_left
from rules.emberwatch.creation.ready_made import NAMES
from rules.emberwatch.definitions import CORE_SKILLS, CREATION, INSTINCTS, MAGIC_SKILLS, MARTIAL_SKILLS, SIZES, SKILLS
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.talents.starter import ANIMALS, suiting
from rules.emberwatch.wealth.items import Item
from rules.frozen import frozen
from rules.values import Dice

Option = TypeVar("Option")
# XP is spread wide, as the preset is, and the one Rank 5 is left for the player to choose.
HIGHEST_FILLED_RANK = 4


def random_build(book: Book, dice: Dice) -> Build:
    signature = _one(dice, [*MARTIAL_SKILLS, *MAGIC_SKILLS])
    return spend_xp(fill_all(Build(spread={signature: max(CREATION.other_spread)}), book, dice), book, dice)


def fill_all(build: Build, book: Book, dice: Dice) -> Build:
    for fill in FILLERS.values():
        build = fill(build, book, dice)
    return build


def fill_name(build: Build, book: Book, dice: Dice) -> Build:
    return build.but(name=build.name or f"{_one(dice, NAMES['given'])} {_one(dice, NAMES['family'])}")


def fill_species(build: Build, book: Book, dice: Dice) -> Build:
    size = _one(dice, (key for key, size in SIZES.items() if size.allowed == "yes"))
    return build.but(species=build.species or _one(dice, ANIMALS).capitalize(), size=build.size or size)


def fill_instincts(build: Build, book: Book, dice: Dice) -> Build:
    points = dict.fromkeys(INSTINCTS, 0) | build.instincts
    untouched = [key for key in INSTINCTS if not points[key]]
    for _ in range(instinct_points_left(build)):
        has_room = [key for key in INSTINCTS if points[key] < CREATION.max_instinct]
        points[_one(dice, [key for key in has_room if key in untouched] or has_room)] += 1
    return build.but(instincts=points)


def fill_skills(build: Build, book: Book, dice: Dice) -> Build:
    if build.method == "advanced":
        return spend_xp(build, book, dice)
    spread = {skill: rank for skill, rank in build.spread.items() if rank > SKILLS[skill].start_rank}
    for group, slots in spread_left(build.but(spread=spread)).items():
        # Magic brings components to pick and needs a focus, so it is never chosen for the player.
        free = [key for key in (*CORE_SKILLS, *MARTIAL_SKILLS) if spread_group(key) == group and key not in spread]
        ranks = [rank for rank, left in sorted(slots.items(), reverse=True) for _ in range(left)]
        spread |= dict(zip(sorted(_shuffled(dice, free), key=lambda key: -build.rank(key)), ranks, strict=False))
    return drafting.revised(build, {"spread": spread})


def spend_xp(build: Build, book: Book, dice: Dice) -> Build:
    def wanted() -> list[str]:
        trained = [key for key in MARTIAL_SKILLS if build.rank(key)]
        martial = trained if len(trained) >= len(CREATION.other_spread) else MARTIAL_SKILLS
        skills = (key for key in (*CORE_SKILLS, *martial) if build.rank(key) < HIGHEST_FILLED_RANK)
        return [key for key in skills if not drafting.check_next_rank(build, key)]

    while skills := wanted():
        skill = _one(dice, skills)
        build = build.but(ranks=build.ranks | {skill: build.rank(skill) + 1})
    return build


def fill_keep_picks(build: Build, book: Book, dice: Dice) -> Build:
    others = _shuffled(dice, (key for key in CORE_SKILLS if key not in build.keep_picks))
    best = sorted(others, key=lambda key: (key in build.keeps, -build.rank(key)))
    missing = max(0, CREATION.keep_picks - len(build.keep_picks))
    return drafting.revised(build, {"keep_picks": (*build.keep_picks, *best[:missing])})


def fill_talents(build: Build, book: Book, dice: Dice) -> Build:
    general = [talent for talent in book.talents.values() if "species" not in talent.types]
    character = character_from(build, book)
    for talent in (*_shuffled(dice, suiting(build.species, book.talents.values()))[:2], *_shuffled(dice, general)):
        if len(build.talents) >= CREATION.talents:
            break
        needs_magic = "Magic" in talent.tags or talent.key.startswith("arcane-")
        if (build.magic_ranks or not needs_magic) and not drafting.check_next_talent(build, character, talent, book):
            choices = _shuffled(dice, talent.choices)
            choice = max(choices, key=lambda key: build.rank(key) if key in SKILLS else 0, default=None)
            build = build.but(talents=(*build.talents, TalentPick(talent=talent.key, choice=choice)))
            character = character_from(build, book)
    return build


def fill_components(build: Build, book: Book, dice: Dice) -> Build:
    for _ in range(drafting.free_components_left(build)):
        known: list[str] = [COMPONENTS[key].kind for key in build.learned]
        on_offer = _shuffled(dice, (key for key in COMPONENTS if not drafting.check_next_component(build, key)))
        # The kind that is known least comes first, so that two picks already make a spell.
        order = {kind: (known.count(kind), at) for at, kind in enumerate(("effect", "form", "range"))}
        build = build.but(components=(*build.components, min(on_offer, key=lambda key: order[COMPONENTS[key].kind])))
    return build


def fill_gear(build: Build, book: Book, dice: Dice) -> Build:
    def carries(test: Callable[[Item], bool]) -> bool:
        return any(test(book.items[key]) for key in build.weapons if key in book.items)

    def take(test: Callable[[Item], bool]) -> Build:
        items = (item for item in book.items.values() if test(item) and not drafting.check_next_item(build, item))
        new = [item for item in items if item.key not in (*build.weapons, *build.kits)]
        return build.but(**drafting.with_item(build, _one(dice, new))) if new else build

    if build.magic_ranks and not carries(lambda item: item.is_focus):
        build = take(lambda item: item.is_focus)
    for skill in sorted(filter(build.rank, MARTIAL_SKILLS), key=lambda key: -build.rank(key)):

        def suits(item: Item, skill: str = skill) -> bool:
            return item.skill == skill or skill in item.tags

        if not carries(suits):
            build = take(suits)
    if not build.armor:
        build = take(lambda item: item.kind == "armor")
    for _ in range(CREATION.kits):
        build = take(lambda item: item.kind in ("kit", "tool"))
    return build


# The filler for each part of the builder, in order: each depends on those before it.
FILLERS: Mapping[str, Callable[[Build, Book, Dice], Build]] = frozen(
    {
        "concept": fill_name,
        "species": fill_species,
        "instincts": fill_instincts,
        "skills": fill_skills,
        "keep": fill_keep_picks,
        "talents": fill_talents,
        "magic": fill_components,
        "gear": fill_gear,
    }
)


def _one(dice: Dice, options: Iterable[Option]) -> Option:
    options = list(options)
    return options[dice(len(options)) - 1]


def _shuffled(dice: Dice, options: Iterable[Option]) -> list[Option]:
    left = list(options)
    return [left.pop(dice(len(left)) - 1) for _ in range(len(left))]
