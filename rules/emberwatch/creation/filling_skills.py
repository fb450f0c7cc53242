"""Fills a draft's ranks and Keep picks, towards the skills, gear and role that it already has."""

from rules.emberwatch.book import Book
from rules.emberwatch.creation import drafting
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.chance import role_for, shuffled
from rules.emberwatch.creation.checks import SPREADS, SpreadGroup, spread_left
from rules.emberwatch.definitions import CORE_SKILLS, CREATION, MAGIC_SKILLS, MARTIAL_SKILLS, SKILLS
from rules.values import Dice

# XP is spread wide, as the preset is, and the one Rank 5 is left for the player to choose.
HIGHEST_FILLED_RANK = 4
# At level 1 this gives 15 HP, which outlasts one good hit.
SAFE_FORTITUDE = 2


def _priorities(build: Build, book: Book, dice: Dice) -> dict[SpreadGroup, list[str]]:
    """The skills worth raising, best first. A Magic skill is among them only for a would-be caster who has none."""
    role = role_for(build, book, dice)
    core = [*build.keep_picks, *role.skills[:2], "fortitude", *role.skills[2:], *shuffled(dice, CORE_SKILLS)]
    magic = role.arms[:1] if role.casts and not build.magic_ranks else ()
    carried = [book.items[key].skill or "" for key in build.weapons if key in book.items]
    # The Magical skill is of no use without a focus.
    others = (key for key in (*carried, *role.arms, *shuffled(dice, MARTIAL_SKILLS)) if key != "magical" or role.casts)
    arms = [*magic, *(key for key in others if key in MARTIAL_SKILLS)]
    groups: dict[SpreadGroup, list[str]] = {"core": [key for key in core if key in CORE_SKILLS], "other": arms}
    return {group: sorted(dict.fromkeys(keys), key=lambda key: -build.rank(key)) for group, keys in groups.items()}


def _ranks_in(slots: dict[int, int]) -> list[int]:
    return [rank for rank, count in sorted(slots.items(), reverse=True) for _ in range(count)]


def fill_skills(build: Build, book: Book, dice: Dice) -> Build:
    if build.method == "advanced":
        return spend_xp(build, book, dice)
    spread = {skill: rank for skill, rank in build.spread.items() if rank > SKILLS[skill].start_rank}
    wanted = _priorities(build, book, dice)
    for group, slots in spread_left(build.but(spread=spread)).items():
        spread |= dict(zip([key for key in wanted[group] if key not in spread], _ranks_in(slots), strict=False))
    return drafting.revised(build, {"spread": spread})


def spend_xp(build: Build, book: Book, dice: Dice) -> Build:
    """Buy ranks: enough to live and to fight, then the shape of the preset spread, then more of the best skills."""
    wanted = _priorities(build, book, dice)
    core = wanted["core"]
    # A preset build gets its magic from the spread. Each Magic skill already chosen uses up one of its three slots.
    arms = [key for key in wanted["other"] if build.method == "advanced" or key not in MAGIC_SKILLS]
    places = _ranks_in(SPREADS["other"])[sum(bool(build.rank(key)) for key in MAGIC_SKILLS) :]
    targets = [("fortitude", SAFE_FORTITUDE), *zip(arms, places, strict=False)]
    targets += zip(core, _ranks_in(SPREADS["core"]), strict=True)
    targets += [(key, HIGHEST_FILLED_RANK) for key in (*shuffled(dice, core[:8]), *core[8:])]
    for skill, rank in targets:
        while build.rank(skill) < rank and not drafting.check_next_rank(build, skill):
            build = build.but(ranks=build.ranks | {skill: build.rank(skill) + 1})
    return build


def fill_keep_picks(build: Build, book: Book, dice: Dice) -> Build:
    role = role_for(build, book, dice)
    others = shuffled(dice, (key for key in CORE_SKILLS if key not in build.keep_picks))
    best = sorted(others, key=lambda key: (key in build.keeps, -build.rank(key), key not in role.skills))
    missing = max(0, CREATION.keep_picks - len(build.keep_picks))
    return drafting.revised(build, {"keep_picks": (*build.keep_picks, *best[:missing])})
