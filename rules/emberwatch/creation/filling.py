"""Makes a draft's missing choices, building towards those already made. What the player chose stays as it is."""

from collections.abc import Callable, Iterator, Mapping

from rules.emberwatch.book import Book
from rules.emberwatch.creation import drafting
from rules.emberwatch.creation.build import Build, TalentPick, character_from
from rules.emberwatch.creation.chance import any_of, role_for, shuffled
from rules.emberwatch.creation.checks import instinct_points_left
from rules.emberwatch.creation.filling_magic import fill_components, fill_magic, fill_spells
from rules.emberwatch.creation.filling_skills import fill_keep_picks, fill_skills, spend_xp
from rules.emberwatch.creation.ready_made import NAMES
from rules.emberwatch.creation.roles import ANIMAL_SIZES, ROLES, Role
from rules.emberwatch.definitions import CREATION, INSTINCTS, MAGIC_SKILLS, MARTIAL_SKILLS, SKILLS
from rules.emberwatch.talents.starter import animal_names, suiting
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item
from rules.frozen import frozen
from rules.values import Dice


def guided_build(role: Role, book: Book, dice: Dice, *, species: str = "", drive: str = "") -> Build:
    """Make a whole character for a role. `drive` is the Instinct to set highest: by default, one of the role's."""
    build = Build(
        role=role.key,
        species=species,
        instincts={drive or any_of(dice, role.instincts): CREATION.max_instinct},
        spread=dict(zip(role.arms, sorted(CREATION.other_spread, reverse=True), strict=True)),
        # A caster's XP goes on one more die of Control, which brings a component too.
        ranks={role.arms[0]: CREATION.max_rank} if role.casts else {},
    )
    return fill_all(spend_xp(fill_skills(build, book, dice), book, dice), book, dice)


def random_build(book: Book, dice: Dice) -> Build:
    return guided_build(any_of(dice, ROLES.values()), book, dice)


def fill_all(build: Build, book: Book, dice: Dice) -> Build:
    for step, fill in FILLERS.items():
        # Spells wait for the focus that they are cast with.
        build = fill_components(build, book, dice) if step == "magic" else fill(build, book, dice)
    return fill_spells(build, book)


def fill_name(build: Build, book: Book, dice: Dice) -> Build:
    return build.but(name=build.name or f"{any_of(dice, NAMES['given'])} {any_of(dice, NAMES['family'])}")


def fill_species(build: Build, book: Book, dice: Dice) -> Build:
    species = build.species or any_of(dice, ANIMAL_SIZES).capitalize()
    usual = next((ANIMAL_SIZES[name] for name in sorted(animal_names(species)) if name in ANIMAL_SIZES), "average")
    return build.but(species=species, size=build.size or usual)


def fill_instincts(build: Build, book: Book, dice: Dice) -> Build:
    role = role_for(build, book, dice)
    points = dict.fromkeys(INSTINCTS, 0) | build.instincts
    untouched = [key for key in INSTINCTS if not points[key]]
    # The role's Instincts rise to one below the cap, so that one which the player set at the cap stays the highest.
    leading = [key for key in role.instincts[:2] if key in untouched for _ in range(CREATION.max_instinct - 1)]
    for _ in range(instinct_points_left(build)):
        below_top = [key for key in untouched if points[key] < CREATION.max_instinct - 1]
        has_room = [key for key in INSTINCTS if points[key] < CREATION.max_instinct]
        likely = below_top + [key for key in below_top if key in role.instincts]
        points[leading.pop(0) if leading else any_of(dice, likely or has_room)] += 1
    return build.but(instincts=points)


def _is_useful(talent: Talent, build: Build) -> bool:
    """Whether a build can use a Talent: it casts, flies or fights as the Talent supposes."""
    if not build.magic_ranks and ("Magic" in talent.tags or talent.key in ("arcane-echo", "arcane-shaping")):
        return False
    if talent.key == "air-strike":
        return any(pick.talent == "true-flight" for pick in build.talents)
    if talent.key == "adrenaline-surge":
        return any(pick.talent == "blood-up" for pick in build.talents)
    fights_with = [each.target for each in talent.modifiers if each.target in MARTIAL_SKILLS]
    return not fights_with or any(map(build.rank, fights_with))


def _talents_wanted(build: Build, book: Book, dice: Dice) -> Iterator[Talent]:
    """Yield Talents to pick, best first: one for the animal, the role's, more for the animal, then general ones."""
    everything = list(book.talents.values())
    suited = [each for each in shuffled(dice, suiting(build.species, everything)) if _is_useful(each, build)]
    suited.sort(key=lambda talent: bool(talent.requires))
    if not {talent.key for talent in suited} & {pick.talent for pick in build.talents}:
        yield from suited[:1]
    first, *rest = role_for(build, book, dice).talents
    liked = [book.talents[key] for key in (first, *shuffled(dice, rest)) if key in book.talents]
    general = shuffled(dice, (talent for talent in everything if "species" not in talent.types))
    yield from (talent for talent in (*liked, *suited, *general) if _is_useful(talent, build))
    yield from general


def fill_talents(build: Build, book: Book, dice: Dice) -> Build:
    if len(build.talents) >= CREATION.talents:
        return build
    character = character_from(build, book)
    for talent in _talents_wanted(build, book, dice):
        if not drafting.check_next_talent(build, character, talent, book):
            # Of equal skills, the role's own come first.
            trade = ROLES[build.role].skills if build.role in ROLES else ()
            choices = sorted(shuffled(dice, talent.choices), key=lambda key: key not in trade)
            choice = max(choices, key=lambda key: build.rank(key) if key in SKILLS else 0, default=None)
            build = build.but(talents=(*build.talents, TalentPick(talent=talent.key, choice=choice)))
            if len(build.talents) == CREATION.talents:
                break
            character = character_from(build, book)
    return build


def fill_gear(build: Build, book: Book, dice: Dice) -> Build:
    role = role_for(build, book, dice)

    def weapons() -> list[Item]:
        return [book.items[key] for key in build.weapons if key in book.items]

    def take(test: Callable[[Item], bool]) -> Build:
        items = (item for item in book.items.values() if test(item) and not drafting.check_next_item(build, item))
        new = {item.key: item for item in items if item.key not in build.gear}
        if not new:
            return build
        liked = next((new[key] for key in role.gear if key in new), None)
        best = liked or max(shuffled(dice, new.values()), key=lambda item: item.soak + item.dice + item.keep)
        return build.but(**drafting.with_item(build, best))

    if build.magic_ranks and not any(item.is_focus for item in weapons()):
        build = take(lambda item: item.is_focus)
        if max(map(build.rank, MAGIC_SKILLS)) >= max(map(build.rank, MARTIAL_SKILLS)):
            focuses = [item.key for item in weapons() if item.is_focus]
            build = build.but(weapons=tuple(sorted(build.weapons, key=lambda key: key not in focuses)))
    for skill in sorted(filter(build.rank, MARTIAL_SKILLS), key=lambda key: -build.rank(key)):

        def suits(item: Item, skill: str = skill) -> bool:
            return item.skill == skill or skill in item.tags

        if not any(map(suits, weapons())):
            build = take(suits)
        if not build.shield and not any("2h" in item.tags for item in weapons()):
            build = take(lambda item: item.kind == "shield" and item.key in role.gear)
    if not build.shield and not any("2h" in item.tags for item in weapons()):
        build = take(lambda item: item.kind == "shield")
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
        "magic": fill_magic,
        "gear": fill_gear,
    }
)
