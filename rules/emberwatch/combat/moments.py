"""What the passing of turns, rounds, scenes and fights does to a creature."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, Self

from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.house_rules import HouseRules
from rules.frozen import frozen
from rules.values import Value

Moment = Literal["turn_start", "turn_end", "round_end", "fight_start", "fight_end", "scene_end"]

MOMENT_NAMES: Mapping[Moment, str] = frozen(
    {
        "turn_start": "Turn began",
        "turn_end": "Turn ended",
        "round_end": "Round ended",
        "fight_start": "Fight began",
        "fight_end": "Fight ended",
        "scene_end": "Scene ended",
    }
)


class Passing(Value):
    """A moment that passes, such as a scene's end, with the house rules that decide what it does."""

    moment: Moment
    ends_defend: bool = False
    refills_soak: bool = False
    # A turn ends with no tracker running, so it stands for a whole round.
    untracked: bool = False

    @classmethod
    def of(cls, moment: Moment, rules: HouseRules) -> Self:
        defend_until = "round_end" if rules.defend_lasts == "round" else "turn_start"
        return cls(
            moment=moment,
            ends_defend=moment in (defend_until, "fight_end", "scene_end"),
            refills_soak=moment == "fight_end" and rules.soak_refill == "fight-end",
        )

    def over(self, creature: Creature) -> Creature:
        if self.ends_defend:
            creature = creature.marked(defending=False)
        if self.refills_soak:
            creature = creature.repaired()
        if self.moment == "turn_end":
            if self.untracked and creature.wounds.defending:
                waning = creature.wounds.defend_waning
                creature = creature.marked(defending=not waning, defend_waning=not waning)
            creature = creature.marked(markers=tuple(each for each in creature.wounds.markers if not each.brief))
            return _counted_down(creature.hurt(1) if creature.status == "dying" else creature)
        if self.moment in ("fight_end", "scene_end"):
            ended = (each.key for each in creature.conditions if each.rounds or (each.scene and self.ends_scene))
            creature = creature.without(*ended).marked(markers=())
            spent = creature.wounds.soak_spent.get("temporary", 0)
            creature = creature.with_temporary_soak(max(0, creature.wounds.temporary_soak - spent))
        return creature if self.moment == "turn_start" else creature.marked(dodged=False)

    @property
    def ends_round(self) -> bool:
        return self.moment == "round_end" or self.untracked

    @property
    def ends_scene(self) -> bool:
        return self.moment == "scene_end"


END_OF_SCENE = Passing(moment="scene_end", ends_defend=True)


def _counted_down(creature: Creature) -> Creature:
    creature = creature.without(*(each.key for each in creature.conditions if each.rounds == 1))
    left = (each.but(rounds=each.rounds - 1) if each.rounds else each for each in creature.conditions)
    return replace(creature, conditions=tuple(left))


def differences(before: Creature, after: Creature) -> list[str]:
    """Describe what a moment did to a creature, as short phrases."""
    notes = [f"no longer {each.name}" for each in before.conditions if not after.has(each.key)]
    if after.hp.current < before.hp.current:
        notes.append("bled to death" if after.wounds.dead else "bled 1 HP")
    if before.wounds.defending and not after.wounds.defending:
        notes.append("no longer Defending")
    if after.soak.current > before.soak.current:
        notes.append("Soak restored")
    return notes
