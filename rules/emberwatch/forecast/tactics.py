"""What a fighter does with its turn, in every fight at once. `plain` is fixed; `table` plays as people do."""

from typing import Any

import numpy as np

from rules.emberwatch.combat.attack_options import ATTACK_NUMBERS
from rules.emberwatch.dice.pools import SIDES
from rules.emberwatch.forecast.bodies import Bodies, modified
from rules.emberwatch.forecast.draws import Flags, Numbers, totals
from rules.emberwatch.forecast.fighters import Move, Tactics

# In a ranking of targets, one that cannot be chosen.
NEVER = 10**6
A_DIE = (SIDES + 1) / 2
# A character spends an Action on a Condition only against a foe who would outlast this many of their attacks.
WORTH_HAMPERING = 4


class Player:
    """Plays one fighter's turns. `friends` and `foes` are the rows of the two sides."""

    def __init__(self, bodies: Bodies, row: int, friends: slice, foes: slice, tactics: Tactics) -> None:
        self.bodies, self.row, self.friends, self.foes, self.plain = bodies, row, friends, foes, tactics == "plain"
        self.fighter, self.in_party = bodies.fighters[row], friends.start == 0
        attacks, everyone = self.fighter.attacks, len(bodies.fighters)
        worth = np.array([self._worth(move) for move in attacks] or [np.zeros(everyone)])
        often = np.array([[self._uses(move, self.fighter.actions)] for move in attacks] or [[0]])
        # By the target's row: which attack suits it best, and that attack's mean.
        self.best = (worth * often).argmax(axis=0)
        self.best_worth = worth[self.best, np.arange(everyone)]
        self.chosen = sorted(set(self.best[foes].tolist())) if attacks else []
        self.threats = np.array(
            [each.actions * max((move.mean for move in each.attacks), default=0) for each in bodies.fighters[foes]]
        )

    def _worth(self, move: Move) -> Any:
        bodies = self.bodies
        through = np.maximum(move.mean - bodies.resistances[move.damage_type], 0.1)
        return np.where(bodies.immunities[move.damage_type], 0, through)

    @staticmethod
    def _uses(move: Move, actions: int) -> float:
        """How many times an attack can be made with this many Actions."""
        if move.reloads:
            return actions / 2
        return actions + (move.fast and actions >= ATTACK_NUMBERS["fast_attacks"] - 1)

    def take_turn(self, fights: Numbers, round_number: int, exposed: Flags) -> None:
        """Plays a turn in these fights. `exposed` says, of every fight, whether a Defend would meet any attack."""
        actions = self._actions(fights)
        attacking = actions.copy()
        if self.fighter.specials:
            able = actions > 0
            attacking[able] -= self._use_a_special(fights[able], round_number)
        if self.fighter.is_character and not self.plain:
            defends = (attacking > 0) & exposed[fights] & self._should_defend(fights)
            self.bodies.defending[self.row][fights[defends]] = True
            attacking -= defends
        run = np.zeros_like(actions)
        loaded = np.ones(len(fights), dtype=bool)
        for made in range(int(attacking.max(initial=0)) + 1):
            fast = (attacking == made) & (run >= ATTACK_NUMBERS["fast_attacks"] - 1)
            acting = np.flatnonzero(((attacking > made) | fast) & loaded)
            loaded[:] = True
            if acting.size:
                for move, used in self._attack(fights[acting]):
                    if move.fast:
                        run[acting[used]] += 1
                    if move.reloads:
                        loaded[acting[used]] = False

    def _actions(self, fights: Numbers) -> Numbers:
        bodies, row = self.bodies, self.row
        actions = np.full(len(fights), self.fighter.actions)
        if not bodies.held:
            return actions
        actions += bodies.from_conditions(lambda condition: modified(condition, "actions"), row, fights)
        actions *= bodies.has("immobilized", row, fights) == 0
        for condition, held in () if self.plain else bodies.of_kind("immobilized", "frightened", "charmed"):
            trying = np.flatnonzero((held.rounds[row, fights] > 0) & (held.to_beat[row, fights] > 0))
            won = bodies.resists(row, held.to_beat[row, fights[trying]], mental=condition.kind.mental)
            actions[trying[~won]] = 0
            if condition.key == "immobilized":
                held.rounds[row, fights[trying[won]]] = 0
        return np.asarray(np.maximum(actions, 0))

    def _staying_power(self, rows: slice, fights: Numbers) -> Numbers:
        return self.bodies.hp[rows].take(fights, axis=1) + self.bodies.boxes[rows].take(fights, axis=1) * 7 // 2

    def _ranked_foes(self, fights: Numbers) -> Numbers:
        """Rank the foes in each fight as targets. The lowest is attacked first."""
        standing = self.bodies.hp[self.foes].take(fights, axis=1) > 0
        if not self.in_party:
            ranks = self.bodies.draws.luck(standing.size).reshape(standing.shape)
        elif self.plain:
            ranks = np.zeros(standing.shape, dtype=np.int64)
        else:
            ranks = self._staying_power(self.foes, fights) + (self.best_worth[self.foes, None] == 0) * (NEVER // 2)
        return np.where(standing, ranks, NEVER)

    def _attack(self, fights: Numbers) -> list[tuple[Move, Any]]:
        """Makes one attack in each fight, and says which attack was made where."""
        ranks, attacks = self._ranked_foes(fights), self.fighter.attacks
        made: list[tuple[Move, Any]] = [(attacks[place], slice(None)) for place in self.chosen]
        if len(made) > 1:
            best = self.best[_lowest(ranks)[0] + self.foes.start]
            made = [(attacks[place], best == place) for place in self.chosen]
        for move, used in made:
            self._use(move, ranks[:, used], fights[used])
        return made

    def _use(self, move: Move, ranks: Numbers, fights: Numbers) -> None:
        """Rolls a move once in each fight, and lands it on the lowest ranked targets there."""
        bodies, first = self.bodies, (self.friends if move.helps else self.foes).start
        luck = bodies.draws.luck(len(fights))
        to_beat = bodies.draws.roll(move.contest, len(fights)) if move.brings and move.contest else luck
        for place in range(min(move.targets, len(ranks))):
            rows, found = _lowest(ranks)
            if place + 1 < move.targets:
                ranks[rows, np.arange(len(fights))] = NEVER
            who, where = rows[found] + first, fights[found]
            if move.pool and move.helps:
                bodies.heal(totals(move.pool, luck[found]), who, where)
            elif move.pool:
                dice = bodies.from_conditions(lambda each: modified(each, "attack_dice"), self.row, where)
                bodies.strike(move, luck[found], dice if move.is_attack else 0, who, where)
            if move.brings:
                bodies.afflict(move, to_beat[found], who, where)

    def _use_a_special(self, fights: Numbers, round_number: int) -> Flags:
        """Uses the first spell or ability that is called for, and says in which fights one was."""
        specials = self.fighter.specials
        heals = sorted((move for move in specials if move.helps and move.pool), key=lambda move: -move.mean)
        others = [move for move in specials if not (move.helps and move.pool)]
        if self.fighter.is_character:
            others.sort(key=lambda move: -move.mean * move.targets)
        elif others:
            # A GM shows off each of a creature's abilities in turn.
            start = (round_number - 1) % len(others)
            others = others[start:] + others[:start]
        used = np.zeros(len(fights), dtype=bool)
        for move in (*heals, *others):
            if (free := np.flatnonzero(~used)).size:
                ranks = self._targets_of(move, fights[free])
                wanted = ranks.min(axis=0) < NEVER
                if wanted.any():
                    self._use(move, ranks[:, wanted], fights[free[wanted]])
                    used[free[wanted]] = True
        return used

    def _targets_of(self, move: Move, fights: Numbers) -> Numbers:
        """Ranks the targets of a spell or ability. In a fight where it is not worth an Action, all rank NEVER."""
        bodies, side = self.bodies, self.friends if move.helps else self.foes
        hp = bodies.hp[side].take(fights, axis=1)
        if move.pool and move.helps:
            # Characters are brought back from the ground. An enemy that drops stays down.
            floor = -bodies.full_hp[side, None] if self.in_party else 0
            needy = (hp > floor) & (hp * (3 if self.in_party else 2) <= bodies.most_hp[side].take(fights, axis=1))
            return np.where(needy, hp, NEVER)
        if move.pool:
            ranks = self._ranked_foes(fights)
            rows, caught = _lowest(ranks)[0] + side.start, np.minimum((hp > 0).sum(axis=0), move.targets)
            better = self._worth(move)[rows] * caught > self.best_worth[rows]
            return np.where(better | (move.brings is not None and not self.fighter.is_character), ranks, NEVER)
        lacking = hp > 0
        for place, row in enumerate(range(side.start, side.stop)):
            brought = bodies.brought_by(move, row)
            lacking[place] &= bodies.has(brought[0].key, row, fights) == 0 if brought else False
        power = self._staying_power(side, fights)
        if move.helps:
            return np.where(lacking, power, NEVER)
        if self.fighter.is_character:
            return np.where(lacking & (power > WORTH_HAMPERING * self.best_worth[side, None]), -power, NEVER)
        return np.where(lacking, self._ranked_foes(fights), NEVER)

    def _should_defend(self, fights: Numbers) -> Flags:
        """Say in which fights the fighter should Defend.

        It should if its share of a round's attacks would drop it, and doubling its boxes is worth giving up an attack.
        """
        bodies = self.bodies
        coming = (self.threats[:, None] * (bodies.hp[self.foes].take(fights, axis=1) > 0)).sum(axis=0)
        sharing = np.maximum(1, (bodies.hp[self.friends].take(fights, axis=1) > 0).sum(axis=0))
        soak = bodies.boxes[self.row][fights] * A_DIE
        in_danger = coming / sharing >= bodies.hp[self.row][fights] + soak
        defends: Flags = in_danger & (soak >= self.best_worth[self.foes].max())
        return defends


def _lowest(ranks: Numbers) -> tuple[Numbers, Flags]:
    """Find each fight's lowest ranked row, the first on a tie, and whether that row can be chosen at all."""
    # This is quicker than `argmin`, which is slow along the first axis.
    least = (ranks * 1024 + np.arange(len(ranks))[:, None]).min(axis=0)
    return least & 1023, least < NEVER * 1024
