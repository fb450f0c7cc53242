"""HP, Soak and Conditions in every fight at once.

An array has a row for each fighter and a column for each fight. `who` and `fights` are matching lists of rows and
columns: one target in each of those fights.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.hits import DEFENDING_DICE_PER_BOX, DODGE_DICE, MAX_SOAK_DICE, soak_counted
from rules.emberwatch.combat.soaking import boxes_to_stop
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.forecast.draws import Draws, Flags, Numbers, totals
from rules.emberwatch.forecast.fighters import Fighter, Move
from rules.emberwatch.house_rules import HouseRules

WHOLE_FIGHT = 9999


@dataclass
class Held:
    """One Condition's state for each fighter and fight: its rounds left, and the total that breaks it (or 0)."""

    rounds: Numbers
    to_beat: Numbers


def modified(condition: Condition, stat: str, *targets: str | None) -> int:
    """Sum a Condition's always-on modifiers to a stat."""
    modifiers = (each for each in condition.modifiers if each.stat == stat and not each.when)
    return sum(each.amount for each in modifiers if each.target in ("", *targets))


def counts(condition: Condition) -> bool:
    """Whether a Condition matters to a forecast, which has no map."""
    named = condition.key in ("vulnerable", "infected", "immobilized", "exhausted", "frightened", "charmed")
    stats = {each.stat for each in condition.modifiers if not each.when}
    return named or bool(condition.boxes or stats & {"attack_dice", "actions", "resistance", "soak"})


def _kind(condition: Condition) -> Condition:
    return Condition(key=condition.key, severity=condition.severity, aspect=condition.aspect)


class Bodies:
    def __init__(self, fighters: Sequence[Fighter], fights: int, rules: HouseRules, draws: Draws) -> None:
        def spread(name: str) -> Any:
            return np.repeat(np.array([[getattr(each, name)] for each in fighters]), fights, axis=1)

        self.fighters, self.fights, self.rules, self.draws = fighters, fights, rules, draws
        self.hp: Numbers = spread("hp")
        self.most_hp: Numbers = spread("most_hp")
        self.boxes: Numbers = spread("boxes")
        self.stable: Flags = spread("stable")
        self.defending: Flags = spread("defending")
        self.dodges: Numbers = np.maximum(0, spread("dodges") - spread("dodged"))
        self.full_hp = np.array([each.full_hp for each in fighters])
        for row, each in enumerate(fighters):
            if each.dead:
                self.hp[row] = -each.full_hp
        self.fell: Flags = self.hp <= 0
        self.boxes_spent = np.zeros_like(self.hp)
        self.resistances = dict(zip(DAMAGE_TYPES, np.array([each.resistances for each in fighters]).T, strict=True))
        self.immunities = dict(zip(DAMAGE_TYPES, np.array([each.immunities for each in fighters]).T, strict=True))
        self.held: dict[Condition, Held] = {}
        self._brought: dict[tuple[int, int], list[Condition]] = {}
        for row, each in enumerate(fighters):
            for condition in filter(counts, each.conditions):
                held = self._held(condition)
                held.rounds[row], held.to_beat[row] = condition.rounds or WHOLE_FIGHT, condition.to_beat or 0

    def _held(self, condition: Condition) -> Held:
        return self.held.setdefault(_kind(condition), Held(np.zeros_like(self.hp), np.zeros_like(self.hp)))

    def of_kind(self, *keys: str) -> Iterator[tuple[Condition, Held]]:
        return ((condition, held) for condition, held in self.held.items() if condition.key in keys)

    def from_conditions(self, amount: Callable[[Condition], int], who: Numbers | int, fights: Numbers) -> Any:
        """Sums an amount over each target's Conditions. If no Condition in play gives any, returns 0, not an array."""
        amounts = ((amount(condition), held) for condition, held in self.held.items())
        return sum(each * (held.rounds[who, fights] > 0) for each, held in amounts if each)

    def has(self, key: str, who: Numbers | int, fights: Numbers) -> Any:
        """The severity of a Condition on each target."""
        return self.from_conditions(lambda condition: condition.severity * (condition.key == key), who, fights)

    def strike(self, move: Move, luck: Numbers, more_dice: Any, who: Numbers, fights: Numbers) -> None:
        """Lands a move's damage, with the suggested Soak and a Dodge if something still gets through."""
        assert move.pool
        kind = move.damage_type
        if (immune := self.immunities[kind][who]).any():
            who, fights, luck = who[~immune], fights[~immune], luck[~immune]
            more_dice = more_dice if isinstance(more_dice, int) else more_dice[~immune]
        covering = kind, DAMAGE_TYPES[kind].category
        resistance = self.from_conditions(lambda each: modified(each, "resistance", *covering), who, fights)
        if self.resistances[kind].any() or not isinstance(resistance, int):
            resistance = resistance + self.resistances[kind][who]
            more_dice, resistance = more_dice + np.maximum(0, -resistance), np.maximum(0, resistance)
        points, free_dice = (0, resistance) if self.rules.resistance == "dice" else (resistance, 0)
        vulnerable, infected = self.has("vulnerable", who, fights), self.has("infected", who, fights)
        # Indexing flat arrays is several times quicker than by row and column.
        at, all_boxes, all_hp = who * self.fights + fights, self.boxes.ravel(), self.hp.ravel()
        per_box = np.where(self.defending.ravel()[at], DEFENDING_DICE_PER_BOX, 1)
        damage = totals(move.pool, luck, more_dice)
        wanted = boxes_to_stop(damage, vulnerable, infected, points, free_dice, per_box)
        boxes = np.minimum(np.maximum(wanted, 0), all_boxes[at])
        all_boxes[at] -= boxes
        self.boxes_spent.ravel()[at] += boxes
        if not isinstance(vulnerable, int):
            damage += self.draws.sums(vulnerable)
        soak = self.draws.sums(np.minimum(boxes * per_box + free_dice, MAX_SOAK_DICE)) + points
        dodging = (damage > soak_counted(soak, infected)) & (self.dodges.ravel()[at] > 0)
        if dodging.any():
            self.dodges.ravel()[at] -= dodging
            soak += self.draws.sums(dodging * DODGE_DICE)
        hp = all_hp[at] = all_hp[at] - np.maximum(0, damage - soak_counted(soak, infected))
        fallen = at[hp <= 0]
        self.fell.ravel()[fallen], self.stable.ravel()[fallen], self.defending.ravel()[fallen] = True, False, False

    def heal(self, amount: Numbers, who: Numbers, fights: Numbers) -> None:
        self.hp[who, fights] = np.minimum(self.hp[who, fights] + amount, self.most_hp[who, fights])
        self.stable[who, fights] = True

    def brought_by(self, move: Move, row: int) -> list[Condition]:
        """List the Conditions that a move gives one fighter and that matter here. A Bind's depend on their Speed."""
        key = id(move), self.fighters[row].speed
        if key not in self._brought:
            brought = move.brings.conditions_for(Creature.of("", 1, 0, key[1], {})) if move.brings else []
            self._brought[key] = list(filter(counts, brought))
        return self._brought[key]

    def resists(self, row: int, to_beat: Numbers, *, mental: bool) -> Flags:
        fighter = self.fighters[row]
        return self.draws.roll(fighter.resists_mind if mental else fighter.resists_body, len(to_beat)) >= to_beat

    def afflict(self, move: Move, to_beat: Numbers, who: Numbers, fights: Numbers) -> None:
        """Lands a move's Conditions on those who do not resist."""
        assert move.brings
        for row in np.flatnonzero(np.bincount(who)).tolist():
            if conditions := self.brought_by(move, row):
                caught = who == row
                if not move.helps:
                    caught[caught] = ~self.resists(row, to_beat[caught], mental=move.brings.mental)
                for condition in conditions:
                    self._put_under(condition, row, fights[caught], to_beat[caught])

    def _put_under(self, condition: Condition, row: int, fights: Numbers, to_beat: Numbers) -> None:
        held = self._held(condition)
        present = np.broadcast_to(self.has(condition.key, row, fights), fights.shape)
        fresh, takes = fights[present == 0], present <= condition.severity
        fights = fights[takes]
        rounds = np.maximum(held.rounds[row, fights], condition.rounds or WHOLE_FIGHT)
        for _, other in self.of_kind(condition.key):
            other.rounds[row, fights] = 0
        held.rounds[row, fights], held.to_beat[row, fights] = rounds, to_beat[takes]
        self.boxes[row, fresh] = np.maximum(0, self.boxes[row, fresh] + condition.boxes + modified(condition, "soak"))
        if condition.key == "exhausted":
            self.most_hp[row, fresh] = self.full_hp[row] // 2
            self.hp[row, fresh] = np.minimum(self.hp[row, fresh], self.most_hp[row, fresh])

    def end_turn(self, row: int, fights: Numbers) -> None:
        """End one fighter's turn in these fights: they bleed if dying, and their Conditions count down."""
        hp = self.hp[row]
        hp[fights] -= (hp[fights] < 0) & ~self.stable[row][fights]
        for held in self.held.values():
            held.rounds[row][fights] -= held.rounds[row][fights] > 0
