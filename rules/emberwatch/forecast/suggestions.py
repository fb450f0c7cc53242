"""Finding a group of the bestiary's creatures that has a given danger, and making a group a bit harder or easier."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.emberwatch.combat.bestiary import BESTIARY, ROLES, THEMES, Beast, BeastKey, ThemeKey
from rules.emberwatch.combat.squads import MAX_COUNT, MAX_LEVEL, Squad, headcount
from rules.emberwatch.forecast.forecasts import DANGERS, Danger, Forecast, Matchup
from rules.values import Value, Whole, refuse

Group = tuple[Squad, ...]
Direction = Literal["harder", "easier"]

# The search uses rough forecasts, and only its best finds get a full one.
ROUGH_FIGHTS = 250
MIXES_TRIED = 5
MOST_ENEMIES = 40
# On the scale of `Forecast.severity`: where to aim within a danger, and how far "a bit" is.
WITHIN, A_BIT = 0.4, 0.35


class Wanted(Value):
    danger: Danger = "fair"
    theme: ThemeKey | None = None
    creatures: Annotated[tuple[BeastKey, ...], Field(max_length=6)] = ()
    # A seed: changing it gives a different group.
    variation: Annotated[Whole, Field(ge=0, le=10**6)] = 0


class Suggestion(NamedTuple):
    enemies: Group
    forecast: Forecast


def party_level(matchup: Matchup) -> int:
    levels = [sheet.character.level for sheet in matchup.sheets.values()] or [1]
    return min(MAX_LEVEL, round(sum(levels) / len(levels)))


def _mix(wanted: Wanted, attempt: int, party_size: int) -> list[Beast]:
    """Choose the kinds of creature for a group, leader first.

    Later attempts use weaker kinds, so that the danger can be tuned in smaller steps.
    """
    turn = wanted.variation + attempt
    if wanted.creatures:
        chosen = [BESTIARY[key] for key in dict.fromkeys(wanted.creatures)]
        return chosen[turn % len(chosen) :] + chosen[: turn % len(chosen)]
    theme = wanted.theme or list(THEMES)[turn % len(THEMES)]
    heavy = party_size >= 3 and wanted.danger != "easy" and attempt < 2
    leaders = ("boss", "brute") if heavy and wanted.danger != "fair" else ("brute", "caster", "beast")
    tiers = [leaders] * heavy + [("soldier", "skirmisher", "beast"), ("minion",)]
    mix: list[Beast] = []
    for roles in tiers:
        fitting = [each for each in BESTIARY.values() if each.role in roles and theme in each.themes]
        if fitting := [each for each in fitting if each not in mix]:
            mix.append(fitting[(turn if wanted.theme else turn // len(THEMES)) % len(fitting)])
    return mix


def _growing(mix: Sequence[Beast], level: int, most: int) -> list[Group]:
    """List groups of 1 to `most` creatures: one of each kind first, then more in proportion to their roles."""
    counts, groups = [0] * len(mix), []
    for _ in range(most):
        place = min(range(len(mix)), key=lambda at: (counts[at] > 0, (counts[at] + 1) / ROLES[mix[at].role].fair_count))
        counts[place] += 1
        groups.append(tuple(beast.squad(level, count) for beast, count in zip(mix, counts, strict=True) if count))
    return groups


def _rescaled(group: Group, place: int, step: int) -> Group | None:
    """Return the group with one squad moved `step` levels, or None if the bestiary has no such version of it."""
    squad = group[place]
    beast, level = BESTIARY.get(squad.creature), (squad.level or 0) + step
    if not (beast and squad.level and 1 <= level <= MAX_LEVEL):
        return None
    return (*group[:place], squad.but(block=beast.at(level), level=level), *group[place + 1 :])


def _by_level(group: Group, step: int) -> Iterator[Group]:
    """Yield ever stronger or weaker groups, moving each squad in turn by a level until none can move."""
    for _ in range(MAX_LEVEL):
        for place in range(len(group)):
            if moved := _rescaled(group, place, step):
                yield (group := moved)


def _crossing(matchup: Matchup, groups: Sequence[Group], aim: float) -> Sequence[Group]:
    """Find the groups just below and just above the severity `aim`. `groups` must run from weak to strong."""
    at = bisect_left(groups, aim, key=lambda group: matchup.forecast(group, ROUGH_FIGHTS).severity)
    return groups[max(0, at - 1) : at + 1]


def _oddness(group: Group, level: int) -> float:
    """Score a penalty for a group that is all of one kind, or far from the party's level."""
    return 0.2 * (len(group) == 1) + 0.08 * max(abs((each.level or level) - level) for each in group)


def suggest(matchup: Matchup, wanted: Wanted) -> Suggestion:
    """Search for a group whose forecast has the wanted danger. Failing that, return the nearest that was found."""
    aim, size = DANGERS.index(wanted.danger) + WITHIN, len(matchup.sheets)

    def miss(group: Group) -> float:
        return abs(matchup.forecast(group, ROUGH_FIGHTS).severity - aim)

    tried = []
    for attempt in range(MIXES_TRIED):
        mix = _mix(wanted, attempt, size)
        groups = _growing(mix, party_level(matchup), min(MOST_ENEMIES, 3 + (3 + attempt) * size))
        # What the GM asked for by name is left out only if the group cannot be made with it.
        if wanted.creatures and attempt < MIXES_TRIED - 1:
            groups = groups[len(mix) - 1 :] or groups
        near = list(_crossing(matchup, groups, aim))
        if min(map(miss, near)) > WITHIN / 2:
            stronger, weaker = [*_by_level(near[0], 1)], [*_by_level(near[-1], -1)][::-1]
            near += [*_crossing(matchup, stronger, aim), *_crossing(matchup, weaker, aim)]
        near.sort(key=lambda group: miss(group) + _oddness(group, party_level(matchup)))
        for group in near[:2]:
            tried.append(Suggestion(group, matchup.forecast(group)))
            if tried[-1].forecast.danger == wanted.danger:
                return tried[-1]
    return min(tried, key=lambda each: abs(each.forecast.severity - DANGERS.index(wanted.danger) - 0.5))


def _recounted(group: Group, place: int, step: int) -> Group | None:
    count = group[place].count + step
    changed = (*group[:place], *[group[place].but(count=count)] * (count > 0), *group[place + 1 :])
    return changed if 0 < headcount(changed) <= MAX_COUNT else None


def adjust(matchup: Matchup, group: Group, direction: Direction) -> Group:
    """Make a group a bit harder or easier, by the one change of count or levels that comes nearest to A_BIT."""
    step, rough = 1 if direction == "harder" else -1, partial(matchup.forecast, fights=2 * ROUGH_FIGHTS)
    now, places = rough(group).severity, range(len(group))[:4]
    changes = [change(group, place, step) for change in (_recounted, _rescaled) for place in places]
    changes += list(_by_level(group, step))[2 * len(group) - 1 :][:1]
    moved = [(step * (rough(each).severity - now), each) for each in changes if each]
    if not moved:
        refuse("no_step", f"This group cannot be made any {direction}.")
    return min(moved, key=lambda each: (each[0] <= 0, abs(each[0] - A_BIT)))[1]
