"""Initiative, rounds and turns, in every fight at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.emberwatch.forecast.bodies import Bodies
from rules.emberwatch.forecast.draws import STEPS, Draws, Flags, Numbers
from rules.emberwatch.forecast.fighters import Fighter, Tactics
from rules.emberwatch.forecast.tactics import Player
from rules.emberwatch.house_rules import HouseRules

EARLY, ENEMIES, LATE, LAST = range(4)
MOST_ROUNDS = 30


class Played(NamedTuple):
    """How each fight ended."""

    bodies: Bodies
    won: Flags
    rounds: Numbers
    # By fighter: dead, or left dying with nobody on their feet to help.
    died: Flags


def _initiative(fighter: Fighter, calls: Numbers, draws: Draws) -> Numbers:
    if fighter.initiative is not None:
        return np.full(len(calls), fighter.initiative)
    rolled = np.stack([draws.roll(pool, len(calls)) for pool in fighter.initiative_pools])
    return rolled[calls * len(rolled) // STEPS, np.arange(len(calls))]


def _phases(party: Sequence[Fighter], enemies: Sequence[Fighter], firsts: Sequence[str], draws: Draws) -> Numbers:
    """Work out the phase in which each fighter acts in each fight, by the rules of `Encounter.phases`."""
    first, calls = np.array(firsts), draws.luck(len(firsts))
    groups = {}
    for group in sorted({each.group for each in enemies}):
        members = (each for each in enemies if each.group == group)
        leader = max(members, key=lambda each: (each.hp > 0, each.resists_body.dice, each.resists_body.keep))
        groups[group] = _initiative(leader, calls, draws)
    to_beat, rolled = np.max(list(groups.values()), axis=0), first == "rolled"
    leading = np.array(list(groups))[np.argmax(list(groups.values()), axis=0)]
    early = {
        each.id: np.where(rolled, _initiative(each, calls, draws) >= to_beat, first == "party")
        for each in party
        if each.is_character
    }
    ours = [np.where(early.get(each.summoner or each.id, first == "party"), EARLY, LATE) for each in party]
    return np.array(ours + [np.where(rolled & (leading != each.group), LAST, ENEMIES) for each in enemies])


def play(
    party: Sequence[Fighter],
    enemies: Sequence[Fighter],
    firsts: Sequence[str],
    tactics: Tactics,
    rules: HouseRules,
    seed: int,
) -> Played:
    """Plays one fight for each of `firsts`, which says who acts first in it. Neither side may be empty."""
    fighters, count, draws = (*party, *enemies), len(firsts), Draws(seed)
    bodies, phases = Bodies(fighters, count, rules, draws), _phases(party, enemies, firsts, draws)
    ours, theirs = slice(0, len(party)), slice(len(party), len(fighters))
    players = [
        Player(bodies, row, *((ours, theirs) if row < len(party) else (theirs, ours)), tactics)
        for row in range(len(fighters))
    ]
    turns = [
        (phase, player, in_phase)
        for phase in (EARLY, ENEMIES, LATE, LAST)
        for player in players
        if (in_phase := phases[player.row] == phase).any()
    ]
    until_next_turn = rules.defend_lasts == "next-turn"
    exposed = [(phases[theirs].max(axis=0) > phase) | until_next_turn for phase in range(LAST + 1)]

    def standing(side: slice) -> Flags:
        return np.asarray(bodies.hp[side].max(axis=0) > 0)

    going, rounds = standing(ours) & standing(theirs), np.zeros(count, dtype=np.int64)
    for number in range(1, MOST_ROUNDS + 1):
        if not going.any():
            break
        rounds += going
        for phase, player, in_phase in turns:
            row, fights = player.row, np.flatnonzero(going & in_phase)
            if not fights.size or (number == 1 and player.fighter.has_acted):
                continue
            if until_next_turn:
                bodies.defending[row][fights] = False
            if (awake := fights[bodies.hp[row][fights] > 0]).size:
                player.take_turn(awake, number, exposed[phase])
                going &= standing(player.foes)
            bodies.end_turn(row, fights)
        bodies.dodges[:] = [[each.dodges] for each in fighters]
        bodies.defending &= until_next_turn
    abandoned = (bodies.hp < 0) & ~bodies.stable & ~standing(ours)
    died = (bodies.hp <= -bodies.full_hp[:, None]) | abandoned
    return Played(bodies, standing(ours) & ~standing(theirs), rounds, died)
