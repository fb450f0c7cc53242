"""What a character is good and bad at, in chances, damage and rounds, and what their party lacks."""

from collections.abc import Sequence

from rules.emberwatch.character import Character
from rules.emberwatch.combat import bestiary
from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.creation.roles import Role
from rules.emberwatch.definitions import CORE_SKILLS, SKILLS
from rules.emberwatch.dice.odds import odds
from rules.emberwatch.dice.pools import DIFFICULTIES
from rules.emberwatch.forecast.forecasts import Matchup
from rules.emberwatch.magic.casting import Design
from rules.emberwatch.sheet import Sheet
from rules.frozen import frozen
from rules.values import Value

TYPICAL = "Simple"
# Four of this role are a fair fight for four characters, so one is a fair foe for one character.
FAIR_FOE = "soldier"
SPARRING_FIGHTS = 200
# What a party needs someone for, with the skills that would serve at COVERING_RANK.
NEEDS = frozen(
    {
        "healing": ("medicine",),
        "talking": ("persuasion", "deception"),
        "keeping watch": ("awareness",),
        "sneaking": ("sneak",),
        "locks and traps": ("burglary",),
        "lore": ("history", "arcana"),
        "finding the way": ("wildcraft",),
        "close combat": ("melee", "brawling"),
    }
)
COVERING_RANK = 3


class SkillChance(Value):
    skill: str
    name: str
    chance: float


class Outlook(Value):
    """A summary of a character's strengths and weaknesses, in chances, damage and rounds.

    `best` and `worst` are chances at `difficulty`, rolled with the character's highest Instinct.
    """

    difficulty: int
    instinct: str
    best: tuple[SkillChance, ...]
    worst: tuple[SkillChance, ...]
    # The mean damage with the weapons in hand, before the target's defences.
    damage_a_round: float
    # The mean rounds that the character lasts alone against a `foe` that never falls.
    rounds_survived: float
    # A fair enemy for one character of this level.
    foe: StatBlock
    party_lacks: tuple[str, ...]


def fair_foe(level: int) -> StatBlock:
    return bestiary.TYPICAL[FAIR_FOE].at(min(level, len(bestiary.POWER[FAIR_FOE])))


def outlook(sheet: Sheet, party: Sequence[Character] = (), spells: Sequence[Design] = ()) -> Outlook:
    instincts = sheet.character.instincts
    instinct = max(instincts, key=instincts.__getitem__)
    chances = [
        SkillChance(
            skill=key,
            name=SKILLS[key].name,
            chance=float(odds(sheet.with_instinct(line.recipe, instinct).pool).at_least(DIFFICULTIES[TYPICAL])),
        )
        for key in CORE_SKILLS
        if (line := sheet.skills[key]).recipe
    ]
    chances.sort(key=lambda each: -each.chance)
    matchup = Matchup({"": sheet}, {"": spells}, sheet.rules)
    foe = fair_foe(sheet.character.level)
    fighter = matchup.party[0]
    damage = (move.mean * (fighter.actions / (2 if move.reloads else 1) + move.fast) for move in fighter.attacks)
    return Outlook(
        difficulty=DIFFICULTIES[TYPICAL],
        instinct=instinct,
        best=tuple(chances[:3]),
        worst=tuple(chances[-2:]),
        damage_a_round=max(damage),
        # With this much HP it cannot be felled in the time, so the fight lasts as long as the character does.
        rounds_survived=matchup.forecast([Squad(block=foe.but(hp=999))], SPARRING_FIGHTS).rounds,
        foe=foe,
        party_lacks=lacking([sheet.character, *party]) if party else (),
    )


def lacking(party: Sequence[Character]) -> tuple[str, ...]:
    covered = {key for each in party for key, rank in each.ranks.items() if rank >= COVERING_RANK}
    if any("effect:heal" in each.components for each in party):
        covered.update(NEEDS["healing"])
    return tuple(need for need, skills in NEEDS.items() if covered.isdisjoint(skills))


def met_by(role: Role, needs: Sequence[str]) -> list[str]:
    """List those of a party's needs that a guided character of this role meets."""
    leading = {role.arms[0], *role.skills[:4]}
    return [need for need in needs if not leading.isdisjoint(NEEDS[need])]
