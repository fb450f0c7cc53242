"""Making a hero, and a party around them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated

from pydantic import Field

from rules.emberfall.definitions import (
    CALLINGS,
    NUMBERS,
    STARTER,
    STATS,
    CallingKey,
    FolkKey,
    Key,
    ModeKey,
    TalentKey,
    look_up,
)
from rules.emberfall.figures import Figures
from rules.emberfall.gear import GEAR, SLOTS, Item
from rules.emberfall.hero import Hero, Player, Stats
from rules.emberfall.party import Party, Switches
from rules.frozen import frozen
from rules.values import Dice, Line, Name, Refusal, Refused, Value, refuse

STANDARD_SPREAD = (3, 2, 1, 0)
SPREADS = frozen(
    [spread for spread in product(range(NUMBERS.highest_start + 1), repeat=4) if sum(spread) == NUMBERS.stat_total]
)


class HeroBuild(Value):
    name: Name
    folk: FolkKey
    calling: CallingKey
    stats: Stats
    talents: Annotated[tuple[TalentKey, ...], Field(max_length=12)] = ()
    weapon: Key | None = None
    armor: Key | None = None
    shield: Key | None = None
    spells: Annotated[tuple[Key, ...], Field(max_length=20)] = ()
    played_by: Player = "you"


class Founding(Value):
    """The choices that make a new party. With no name of its own, it is called after its leader."""

    name: Line = ""
    heroes: Annotated[tuple[HeroBuild, ...], Field(min_length=1, max_length=NUMBERS.party_size)]
    switches: Switches = Switches()
    difficulty: ModeKey = "normal"


@dataclass(frozen=True)
class Review:
    figures: Figures
    problems: list[Refusal]

    @property
    def starting_problems(self) -> list[Refusal]:
        """The problems that stop a new hero from starting.

        They include gear outside the Calling, which only warns when it is found later.
        """
        return self.problems + [Refusal("starting_gear", sentence) for sentence in self.figures.forbidden_gear]


def standard_stats(calling: str) -> Stats:
    """The standard spread, with its best values where the Calling has most use for them."""
    chosen = CALLINGS[calling]
    order = dict.fromkeys([chosen.stat, chosen.casting.stat if chosen.casting else "might", "grace", "might", *STATS])
    return Stats(**dict(zip(order, STANDARD_SPREAD, strict=True)))


def roll_stats(dice: Dice) -> Stats:
    """Roll a spread of Stats, with every legal one equally likely."""
    return Stats(**dict(zip(STATS, SPREADS[dice(len(SPREADS)) - 1], strict=True)))


def hands_problem(weapon: Item | None, shield: Item | None) -> Refusal | None:
    if weapon and shield and "two hands" in weapon.tags:
        return Refusal("two_hands", f"The {weapon.name} takes both hands, which leaves none for the {shield.name}.")
    return None


def review(build: HeroBuild, party: Party | None = None, *, xp: int = 0, switches: Switches | None = None) -> Review:
    """Check a build, and work out the hero as they would be in `party`, or else alone with that XP and switches."""
    problems = []
    gear = {}
    for slot in SLOTS:
        if key := getattr(build, slot):
            if key in GEAR and GEAR[key].kind == slot:
                gear[slot] = GEAR[key]
            else:
                problems.append(Refusal("unknown", f"There is no {slot} called “{key}”."))
    chosen = {field: getattr(build, field) for field in HeroBuild.model_fields if field not in SLOTS}
    hero = Hero.model_validate({**chosen, **gear, "id": party.last_member_id + 1 if party else 1})
    party = party or Party(name=hero.name, members=(hero,), xp=xp, switches=switches or Switches())
    figures = Figures(party, hero)
    if (spent := sum(dict(build.stats).values())) != NUMBERS.stat_total:
        problems.append(Refusal("stats", f"The four Stats must total {NUMBERS.stat_total}, and these total {spent}."))
    if len(build.talents) > (allowed := party.switches.talents):
        problems.append(
            Refusal("talents", f"A hero starts with {allowed} Talents, and {len(build.talents)} are chosen.")
        )
    if len(set(build.talents)) < len(build.talents) or len(set(build.spells)) < len(build.spells):
        problems.append(Refusal("repeated", "A Talent or a spell can be chosen only once."))
    if problem := hands_problem(hero.weapon, hero.shield):
        problems.append(problem)
    return Review(figures, problems + _spell_problems(figures))


def _spell_problems(figures: Figures) -> list[Refusal]:
    hero, spells = figures.hero, figures.party.spells
    sentences = [
        figures.spell_barrier(spells[key]) if key in spells else f"There is no spell called “{key}”."
        for key in hero.spells
    ]
    room = Figures(figures.party, hero.but(spells=())).spell_picks
    if not any(sentences) and len(hero.spells) > room:
        sentences.append(f"This {hero.its_calling.name} chooses {room} spells, and {len(hero.spells)} are chosen.")
    return [Refusal("spells", sentence) for sentence in dict.fromkeys(sentences) if sentence]


def found(founding: Founding) -> Party:
    reviews = [review(build, switches=founding.switches) for build in founding.heroes]
    if problems := [problem for each in reviews for problem in each.starting_problems]:
        raise Refused(*problems)
    members = tuple(each.figures.hero.but(id=number) for number, each in enumerate(reviews, 1))
    return Party(
        name=founding.name or members[0].name,
        members=members,
        last_member_id=len(members),
        gold=founding.switches.starting_gold * len(members),
        switches=founding.switches,
        difficulty=founding.difficulty,
    )


def _build_of(hero: Hero) -> HeroBuild:
    keys = {slot: item and item.key for slot, item in _gear_of(hero).items()}
    return HeroBuild(**{field: getattr(hero, field) for field in HeroBuild.model_fields} | keys)


def _gear_of(hero: Hero) -> dict[str, Item | None]:
    return {slot: getattr(hero, slot) for slot in SLOTS}


def _is_as_made(hero: Hero, made: Hero) -> bool:
    # Heroes carry their own copies of gear, whose prices may have been others when they were made.
    plain = all(item is None or (item.kind == slot and not item.legendary) for slot, item in _gear_of(hero).items())
    return plain and hero == made.but(id=hero.id, **_gear_of(hero))


def require_newcomer(hero: Hero, party: Party) -> None:
    """Refuses a hero whom the builder could not have made for this party."""
    reviewed = review(_build_of(hero), party)
    if reviewed.starting_problems:
        raise Refused(*reviewed.starting_problems)
    if not _is_as_made(hero, reviewed.figures.hero):
        raise Refused(Refusal("not_fresh", f"{hero.name} is not a newly made hero."))


def require_fresh(party: Party) -> None:
    """Refuse a party that the builder could not have made. An imported ledger must start with a new party."""
    heroes = tuple(map(_build_of, party.members))
    made = found(Founding(name=party.name, heroes=heroes, switches=party.switches, difficulty=party.difficulty))
    pairs = zip(party.members, made.members, strict=True)
    if party != made.but(members=party.members) or not all(a.id == b.id and _is_as_made(a, b) for a, b in pairs):
        raise Refused(Refusal("not_fresh", "The file’s ledger does not begin with a newly made party."))


READY_MADE: Mapping[str, HeroBuild] = frozen(
    {key: HeroBuild.model_validate(row) for key, row in STARTER["heroes"].items()}
)


def ready_made_heroes(keys: Sequence[str]) -> tuple[HeroBuild, ...]:
    """Return the ready-made heroes with these keys. Raises `Refused` unless there are as many as a party may have."""
    heroes = tuple(look_up(READY_MADE, key, "ready-made hero") for key in keys)
    if not 1 <= len(heroes) <= NUMBERS.party_size:
        refuse("heroes", f"Choose one, two or three heroes. {len(heroes)} are chosen.")
    return heroes
