"""The Creature: a character's or an enemy's HP, Soak and Conditions, and what changes them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from rules.emberwatch.combat.conditions import Condition, find, slowed
from rules.emberwatch.combat.markers import MAX_MARKERS, Marker
from rules.emberwatch.combat.wounds import SoakSource, Wounds
from rules.emberwatch.definitions import DAMAGE_TYPES, subtypes_of
from rules.emberwatch.figures import Figure
from rules.emberwatch.modifiers import Bonus, Modifier

Status = Literal["up", "unconscious", "dying", "stable", "dead"]


class Gauge(NamedTuple):
    current: int
    maximum: Figure


@dataclass(frozen=True)
class Creature:
    """A character or an enemy, as damage and Conditions affect it.

    Its figures are those before any Condition. Only `wounds` and `conditions` ever change, and need storing.
    """

    name: str
    # Maximum HP, which is also how far below zero the creature dies.
    full_hp: Figure
    full_soak: Figure
    full_speed: Figure
    wounds: Wounds
    conditions: tuple[Condition, ...]
    resistances: Sequence[Bonus] = ()
    immunities: Sequence[str] = ()
    # How much of `full_soak` is a shield's and an armor's.
    gear_soak: Mapping[str, int] = field(default_factory=dict)
    # The item ids of that shield and that armor.
    gear_ids: Mapping[str, int] = field(default_factory=dict)
    # A Talent has a use left that turns a fall into 1 HP.
    stays_up: bool = False

    @classmethod
    def of(cls, name: str, hp: int, soak: int, speed: int, resistances: Mapping[str, int], **rest: Any) -> "Creature":
        """Make a Creature from a stat block's bare numbers."""
        points = [Bonus(name, Modifier(stat="resistance", target=key, amount=n)) for key, n in resistances.items()]
        figures = Figure.of("HP", hp), Figure.of("Soak", soak), Figure.of("Speed", speed)
        return cls(name, *figures, **{"wounds": Wounds(), "conditions": (), "resistances": points, **rest})

    def has(self, key: str) -> Condition | None:
        return find(self.conditions, key)

    def from_conditions(self, stat: str) -> Iterator[Bonus]:
        for condition in self.conditions:
            yield from (Bonus(condition.name, modifier) for modifier in condition.modifiers if modifier.stat == stat)

    @property
    def hp(self) -> Gauge:
        maximum = self.full_hp
        if self.has("exhausted"):
            maximum = maximum.brought_to(maximum.total // 2, "Exhausted")
        return Gauge(maximum.total - self.wounds.damage, maximum)

    @property
    def status(self) -> Status:
        if self.wounds.dead:
            return "dead"
        current = self.hp.current
        if current >= 0:
            return "up" if current else "unconscious"
        return "stable" if self.wounds.stable else "dying"

    @property
    def speed(self) -> Figure:
        return slowed(self.full_speed, self.conditions)

    @property
    def _fortified_boxes(self) -> int:
        return sum(condition.boxes for condition in self.conditions)

    @property
    def _most_soak(self) -> Figure:
        figure = self.full_soak.plus("Fortified", self._fortified_boxes).plus("Temporary", self.wounds.temporary_soak)
        return figure.with_bonuses(self.from_conditions("soak")).at_least(0)

    @property
    def soak(self) -> Gauge:
        return Gauge(sum(self.boxes_left.values()), self._most_soak)

    @property
    def boxes_left(self) -> dict[SoakSource, int]:
        """Unspent boxes by source, in the order in which they are spent."""
        total = self._most_soak.total
        offered: dict[SoakSource, int] = {
            "fortified": self._fortified_boxes,
            "temporary": self.wounds.temporary_soak,
            "shield": self.gear_soak.get("shield", 0),
            "armor": self.gear_soak.get("armor", 0),
            "body": total,
        }
        left = {}
        # A penalty lowers the total, and so comes off the body's boxes first.
        for source, boxes in offered.items():
            share = min(boxes, total)
            total -= share
            handed = self.wounds.handed_spent.get(self.gear_ids.get(source, 0), 0)
            left[source] = max(0, share - handed - self.wounds.soak_spent.get(source, 0))
        return left

    @property
    def temporary_boxes(self) -> int:
        left = self.boxes_left
        return left["fortified"] + left["temporary"]

    def resistance_bonuses(self, damage_type: str) -> list[Bonus]:
        """List the Resistance bonuses against a damage type, with its category's and the situational ones."""
        covering = (damage_type, DAMAGE_TYPES[damage_type].category)
        bonuses = (*self.resistances, *self.from_conditions("resistance"))
        return [bonus for bonus in bonuses if bonus.modifier.target in covering]

    def resistance_to(self, damage_type: str, situations: Sequence[str] = ()) -> Figure:
        """Total the Resistance to a damage type. `situations` are the `when` of each situational bonus that holds."""
        return Figure().with_bonuses(self.resistances_that_hold(damage_type, situations))

    def resistances_that_hold(self, damage_type: str, situations: Sequence[str]) -> list[Bonus]:
        return [bonus for bonus in self.resistance_bonuses(damage_type) if bonus.modifier.when in ("", *situations)]

    def immune_to(self, damage_type: str) -> bool:
        """Whether the creature is immune to a damage type or its category.

        Immunity to every subtype counts as immunity to the category.
        """
        if damage_type in self.immunities or DAMAGE_TYPES[damage_type].category in self.immunities:
            return True
        subtypes = subtypes_of(damage_type) if self.immunities else ()
        return bool(subtypes) and all(each in self.immunities for each in subtypes)

    def marker(self, name: str) -> Marker | None:
        return next((each for each in self.wounds.markers if each.is_named(name)), None)

    def with_marker(self, marker: Marker) -> "Creature":
        """Add a marker, in place of one of the same name. Past the limit, the oldest goes."""
        return self.marked(markers=(*self.without_marker(marker.name).wounds.markers, marker)[-MAX_MARKERS:])

    def without_marker(self, name: str) -> "Creature":
        return self.marked(markers=tuple(each for each in self.wounds.markers if not each.is_named(name)))

    def marked(self, **changes: Any) -> "Creature":
        return replace(self, wounds=self.wounds.but(**changes))

    def settled(self) -> "Creature":
        """Mark the creature dead if its HP is low enough, so that no later level or healing revives it."""
        return self.marked(dead=True) if self.wounds.damage and self.hp.current <= -self.full_hp.total else self

    def hurt(self, points: int) -> "Creature":
        if not points or self.wounds.dead:
            return self
        after = self.marked(damage=self.wounds.damage + points, stable=False).settled()
        return after if after.status == "up" else after.marked(defending=False)

    def healed(self, points: int) -> "Creature":
        return self if self.wounds.dead else self.marked(damage=max(0, self.wounds.damage - points)).stabilized()

    def stabilized(self) -> "Creature":
        return self.marked(stable=self.hp.current < 0)

    def spending(self, boxes: int) -> "Creature":
        spent = dict(self.wounds.soak_spent)
        for source, left in self.boxes_left.items():
            if taken := min(boxes, left):
                spent[source] = spent.get(source, 0) + taken
                boxes -= taken
        return self.marked(soak_spent=spent)

    def repaired(self) -> "Creature":
        return replace(self, wounds=self.wounds.refilled("shield", "armor", "body").but(handed_spent={}))

    def with_temporary_soak(self, boxes: int) -> "Creature":
        return replace(self, wounds=self.wounds.refilled("temporary").but(temporary_soak=boxes))

    def shrugs_off(self, condition: Condition) -> bool:
        """Whether the creature already has a stronger Condition of this kind. An equal one would be replaced."""
        held, speed = self.has(condition.key), self.full_speed.total
        return held is not None and held.strength(speed) > condition.strength(speed)

    def under(self, *conditions: Condition) -> "Creature":
        creature = self
        for condition in conditions:
            if not creature.shrugs_off(condition):
                creature = creature.without(condition.key)
                creature = creature._with_conditions((*creature.conditions, condition))
        return creature

    def without(self, *keys: str) -> "Creature":
        after = self._with_conditions(tuple(each for each in self.conditions if each.key not in keys))
        return replace(after, wounds=after.wounds.refilled("fortified")) if "fortified" in keys else after

    def _with_conditions(self, conditions: tuple[Condition, ...]) -> "Creature":
        """Replace the Conditions. Current HP is cut to a lower maximum, and does not rise with a higher one."""
        after = replace(self, conditions=conditions)
        return after.marked(damage=max(0, after.hp.maximum.total - self.hp.current))

    def freed_from(self, key: str) -> "Creature":
        """Remove a Condition that was resisted on a retry.

        One Bind can both Slow and Immobilize, and is broken whole.
        """
        bound = [each for each in self.conditions if each.key in ("slowed", "immobilized")]
        alike = len({(each.source, each.to_beat) for each in bound}) == 1
        keys = [each.key for each in bound]
        return self.without(*keys) if alike and key in keys else self.without(key)
