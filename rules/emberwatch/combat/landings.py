"""What a logged roll did to an enemy, kept so that the roll can be taken back after others have landed."""

from dataclasses import replace
from typing import Self

from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.wounds import SoakSource
from rules.values import Value

LANDINGS_REMEMBERED = 8


class Landing(Value):
    roll: str
    # Below 0 for healing.
    damage: int = 0
    soak_spent: dict[SoakSource, int] = {}
    dodged: bool = False
    gained: tuple[str, ...] = ()
    # The Conditions that it ended or replaced.
    lost: tuple[Condition, ...] = ()
    # The names of the markers that it left.
    marked: tuple[str, ...] = ()

    @classmethod
    def between(cls, roll: str, before: Creature, after: Creature) -> Self:
        was, now = before.wounds, after.wounds
        return cls(
            roll=roll,
            damage=now.damage - was.damage,
            soak_spent={source: boxes - was.soak_spent.get(source, 0) for source, boxes in now.soak_spent.items()},
            dodged=now.dodged and not was.dodged,
            gained=tuple(each.key for each in after.conditions if each not in before.conditions),
            lost=tuple(each for each in before.conditions if each not in after.conditions),
            marked=tuple(each.name for each in now.markers if each not in was.markers),
        )

    def lifted_from(self, creature: Creature) -> Creature:
        """Return the creature with this landing undone. Whatever else has happened to it stays."""
        wounds = creature.wounds
        spent = {source: boxes - self.soak_spent.get(source, 0) for source, boxes in wounds.soak_spent.items()}
        kept = tuple(each for each in creature.conditions if each.key not in self.gained)
        healed = creature.marked(
            damage=max(0, wounds.damage - self.damage),
            soak_spent={source: boxes for source, boxes in spent.items() if boxes > 0},
            dodged=wounds.dodged and not self.dodged,
            markers=tuple(each for each in wounds.markers if each.name not in self.marked),
            dead=False,
        )
        back = (each for each in self.lost if all(other.key != each.key for other in kept))
        return replace(healed, conditions=(*kept, *back)).settled()
