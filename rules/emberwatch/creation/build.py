"""The choices that make a new character, and the character that they come to."""

from typing import Annotated

from pydantic import Field

from rules.emberwatch.book import Book
from rules.emberwatch.character import Character, ComponentKey, KeepTarget
from rules.emberwatch.definitions import (
    CORE_SKILLS,
    CREATION,
    GROWTH,
    INSTINCTS,
    MAGIC_SKILLS,
    SKILLS,
    DamageTypeKey,
    InstinctKey,
    Method,
    SizeKey,
    SkillKey,
)
from rules.emberwatch.figures import Figure
from rules.emberwatch.growth.levels import keeps_price, ranks_price
from rules.emberwatch.magic.casting import NamedSpell
from rules.emberwatch.talents.talent import TakenTalent
from rules.emberwatch.wealth.items import CarriedItem, Item, Place
from rules.values import Line, Name, Value, Whole

MOST_SPELLS = 20
# The bounds are loose, so that a wrong number gets the message of the rule that it breaks.
Number = Annotated[Whole, Field(ge=0, le=20)]
Keys = Annotated[tuple[Line, ...], Field(max_length=10)]


class TalentPick(Value):
    talent: Line
    choice: Line | None = None


class Build(Value):
    """The choices for a new character. Any may be missing or against the rules; `review` says which."""

    name: Line = ""
    species: Line = ""
    size: SizeKey | None = None
    method: Method = "preset"
    instincts: dict[InstinctKey, Number] = {}
    spread: dict[SkillKey, Number] = {}
    ranks: dict[SkillKey, Number] = {}
    keep_picks: Annotated[tuple[SkillKey, ...], Field(max_length=len(SKILLS))] = ()
    keeps: dict[KeepTarget, Number] = {}
    components: Annotated[tuple[ComponentKey, ...], Field(max_length=60)] = ()
    talents: Annotated[tuple[TalentPick, ...], Field(max_length=30)] = ()
    weapons: Keys = ()
    shield: Line | None = None
    armor: Line | None = None
    kits: Keys = ()
    # The damage type chosen for each Magical weapon, by the weapon's key.
    damage_types: Annotated[dict[Line, DamageTypeKey], Field(max_length=10)] = {}
    personal_items: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    # XP for a character who has already been played. It is spent on the sheet, not here.
    earned_xp: Annotated[Whole, Field(ge=0, le=10_000)] = 0
    # Saved spells, which go into the spellbook when the draft is finished.
    spells: Annotated[tuple[NamedSpell, ...], Field(max_length=MOST_SPELLS)] = ()
    # The role that a guided start was asked for. It guides filling, and is no part of the character.
    role: Line = ""

    def free_rank(self, skill: str) -> int:
        """Return the rank that a skill has without spending creation XP."""
        spread = self.spread.get(skill, 0) if self.method == "preset" else 0
        return max(spread, SKILLS[skill].start_rank)

    def rank(self, skill: str) -> int:
        return max(self.ranks.get(skill, 0), self.free_rank(skill))

    def free_keep(self, target: str) -> int:
        return CREATION.picked_keep if target in self.keep_picks and target in CORE_SKILLS else GROWTH.base_keep

    def keep(self, target: str) -> int:
        return max(self.keeps.get(target, 0), self.free_keep(target))

    @property
    def magic_ranks(self) -> int:
        return sum(self.rank(skill) for skill in MAGIC_SKILLS)

    @property
    def learned(self) -> tuple[str, ...]:
        """The components chosen, each once, without those that everyone has."""
        return tuple(key for key in dict.fromkeys(self.components) if key not in CREATION.free_components)

    @property
    def gear(self) -> list[str]:
        return [key for key in (*self.weapons, self.shield, self.armor, *self.kits) if key]

    @property
    def xp_spent(self) -> Figure:
        ranks = sum(ranks_price(skill, self.free_rank(skill), rank) for skill, rank in self.ranks.items())
        keeps = sum(keeps_price(self.free_keep(target), keep) for target, keep in self.keeps.items())
        components = max(0, len(self.learned) - self.magic_ranks) * GROWTH.component_price
        return Figure().plus("Ranks", ranks).plus("Keep", keeps).plus("Spell components", components)

    @property
    def xp_left(self) -> int:
        return CREATION.xp[self.method] - self.xp_spent.total


def character_from(build: Build, book: Book) -> Character:
    """Make the character that a build describes. For an unfinished build, what is unknown is left out."""
    talents = [
        TakenTalent(talent=book.talents[pick.talent], choice=pick.choice or None)
        for pick in build.talents
        if pick.talent in book.talents
    ]
    components = (*CREATION.free_components, *build.learned)
    keeps = {target: build.keep(target) for target in (*CORE_SKILLS, *components)}
    return Character(
        name=build.name or "Unnamed",
        species=build.species,
        size=build.size or "average",
        instincts={key: build.instincts.get(key, 0) for key in INSTINCTS},
        ranks={key: build.rank(key) for key in SKILLS},
        keeps={target: keep for target, keep in keeps.items() if keep != GROWTH.base_keep},
        components=components,
        talents=tuple(taken for taken in talents if not taken.talent.choice or taken.choice in taken.talent.choices),
        items=_starting_items(build, book),
        xp_earned=build.earned_xp,
        xp_unspent=build.xp_left + build.earned_xp,
        further_level_xp=book.rules.further_level_xp,
        talent_picks=len(talents),
        component_picks=min(len(build.learned), build.magic_ranks),
    )


def _starting_items(build: Build, book: Book) -> tuple[CarriedItem, ...]:
    def known(*keys: str | None) -> list[Item]:
        return [book.items[key] for key in keys if key and key in book.items]

    weapons = [
        weapon.but(damage_type=build.damage_types.get(weapon.key, weapon.damage_type))
        if "magical" in weapon.tags
        else weapon
        for weapon in known(*build.weapons)
    ]
    hands_full = bool(weapons) and "2h" in weapons[0].tags
    placed: list[tuple[Item, Place]] = [(weapon, "stowed" if at else "hand") for at, weapon in enumerate(weapons)]
    placed += [(shield, "stowed" if hands_full else "hand") for shield in known(build.shield)]
    placed += [(armor, "worn") for armor in known(build.armor)]
    placed += [(kit, "stowed") for kit in known(*build.kits)]
    placed += [(Item(key="personal", name=name, kind="personal"), "stowed") for name in build.personal_items]
    return tuple(CarriedItem(id=number, item=item, place=place) for number, (item, place) in enumerate(placed, 1))
