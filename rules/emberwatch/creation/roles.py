"""Roles, such as Scout or Healer: the preferences that a guided or filled build follows."""

from collections.abc import Mapping

from rules.emberwatch.book import Book
from rules.emberwatch.character import Character, ComponentKey
from rules.emberwatch.creation.build import Build
from rules.emberwatch.definitions import MAGIC_SKILLS, SKILLS, InstinctKey, SkillKey, keyed, read_data
from rules.frozen import frozen
from rules.values import Value


class Role(Value):
    """A part to play in a party. Every list is in order of preference."""

    key: str
    name: str
    pitch: str
    # Its Martial and Magic skills, then its Core skills.
    arms: tuple[SkillKey, ...]
    skills: tuple[SkillKey, ...]
    instincts: tuple[InstinctKey, ...]
    talents: tuple[str, ...]
    gear: tuple[str, ...]
    components: tuple[ComponentKey, ...] = ()

    @property
    def casts(self) -> bool:
        return self.arms[0] in MAGIC_SKILLS


_data = read_data("roles")

ROLES = keyed(Role, _data["roles"])
DRIVES: Mapping[str, str] = frozen(_data["drives"])
SPELL_NAMES: Mapping[str, str] = frozen(_data["spell_names"])
OFFERED_ANIMALS: tuple[str, ...] = tuple(_data["animals"]["offered"])
ANIMAL_SIZES: Mapping[str, str] = frozen(
    {animal: size for size, animals in _data["animals"]["sizes"].items() for animal in animals}
)


def wants_magic(build: Build, book: Book) -> bool:
    """Whether any choice so far points to a caster."""
    has_focus = any(book.items[key].is_focus for key in build.weapons if key in book.items)
    return bool(build.magic_ranks or build.learned or has_focus)


def closest_roles(build: Build, book: Book) -> list[Role]:
    """The roles that best fit the choices so far. The role that was asked for holds while it agrees about magic."""
    casts = wants_magic(build, book)
    if (asked := ROLES.get(build.role)) and asked.casts == casts:
        return [asked]
    chosen = {*build.gear, *build.learned, *build.keep_picks, *(pick.talent for pick in build.talents)}

    def fit(role: Role) -> int:
        trained = sum(build.rank(key) - SKILLS[key].start_rank for key in (*role.arms[:2], *role.skills[:4]))
        shared = len(chosen.intersection((*role.gear, *role.components, *role.skills, *role.talents)))
        # A caster's kind of magic outweighs the rest.
        lead = build.rank(role.arms[0]) * (20 if casts else 2)
        return lead + 2 * trained + 4 * shared + build.instincts.get(role.instincts[0], 0)

    fits = {role.key: fit(role) for role in ROLES.values() if role.casts == casts}
    return [ROLES[key] for key, score in fits.items() if score == max(fits.values())]


def talents_for_skills(character: Character) -> tuple[str, ...]:
    """Return the Talent keys of the role that best fits a character's ranks, or () for an untrained character."""

    def fit(role: Role) -> int:
        leading = (role.arms[0], *role.arms[:2], *role.skills[:4])
        return sum(character.ranks[key] - SKILLS[key].start_rank for key in leading)

    casters = [role for role in ROLES.values() if role.casts and character.ranks[role.arms[0]]]
    closest = max(casters or [role for role in ROLES.values() if not role.casts], key=fit)
    return closest.talents if fit(closest) else ()
