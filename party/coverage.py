"""Who in a party is best at each skill, and what nobody covers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from campaigns.models import Member
from characters.access import Seat, party_seats
from characters.models import KnownComponent
from rules.emberwatch.definitions import CREATION, SKILLS, Skill
from rules.emberwatch.magic.components import COMPONENTS


@dataclass(frozen=True)
class Standing:
    """The characters who share one rank and Keep in a skill."""

    names: list[str]
    rank: int
    keep: int | None


@dataclass(frozen=True)
class SkillCover:
    skill: str
    name: str
    category: str
    # Best first. Nobody who is still at the skill's starting rank is listed.
    standings: list[Standing]


@dataclass(frozen=True)
class ComponentCover:
    component: str
    name: str
    kind: str
    known_by: list[str]


@dataclass(frozen=True)
class Coverage:
    compared: list[str]
    # How many adventurers were left out because this user may not see their sheets.
    unseen: int
    skills: list[SkillCover]
    components: list[ComponentCover]


def coverage_of(member: Member) -> Coverage:
    finished = [seat for seat in party_seats(member) if not seat.character.is_draft]
    seats = [seat for seat in finished if seat.may_see and seat.state.active]
    names = {seat.id: seat.state.name for seat in seats}
    knowers = defaultdict(list)
    for character_id, key in KnownComponent.objects.filter(character__in=names).values_list("character", "component"):
        knowers[key].append(names[character_id])
    return Coverage(
        compared=list(names.values()),
        unseen=sum(not seat.may_see for seat in finished),
        skills=[SkillCover(key, skill.name, skill.category, _standings(skill, seats)) for key, skill in SKILLS.items()],
        components=[
            ComponentCover(key, component.name, component.kind, sorted(knowers[key]))
            for key, component in COMPONENTS.items()
            if key not in CREATION.free_components
        ],
    )


def _standings(skill: Skill, seats: Sequence[Seat]) -> list[Standing]:
    def strength(seat: Seat) -> tuple[int, int | None]:
        line = seat.sheet.skills[skill.key]
        return line.rank, line.keep

    trained = sorted((seat for seat in seats if strength(seat)[0] > skill.start_rank), key=strength, reverse=True)
    return [Standing([seat.state.name for seat in tied], *level) for level, tied in groupby(trained, strength)]
