"""Bringing enemies and allies in, and tending their HP and Conditions."""

from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from common import limits
from common.ids import new_id
from common.randomness import system_dice
from encounters.bestiary import block_at
from encounters.scene import Order, Scene
from rules.emberwatch.actions.conditions import ConditionOrder
from rules.emberwatch.combat.conditions import CONDITIONS, ConditionKey
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.enemies import Enemy, Group, Shown, StatBlock, Throwing
from rules.emberwatch.combat.hits import check_alive
from rules.emberwatch.combat.wounds import Points, Wounds
from rules.values import Line, Name, Refusal, Refused, Whole, granted
from rules.words import joined


class AddEnemy(Order):
    """From a saved stat block's id, or from one written out here. With `summoner`, a character's id, it is an ally."""

    type: Literal["add_enemy"] = "add_enemy"
    undoable = True
    block: Name | StatBlock
    count: Annotated[Whole, Field(ge=1, le=20)] = 1
    group: Group = 1
    shown: Shown = "health"
    summoner: Line = ""

    def carry_out(self, scene: Scene) -> str:
        limits.ENEMIES.check(len(scene.state.enemies), adding=self.count)
        block = block_at(scene.member, self.block).block if isinstance(self.block, str) else self.block
        summoner = scene.own_seat(self.summoner).id if self.summoner else None
        names = list(islice(scene.state.free_names(block.name, numbered=self.count > 1), self.count))
        shared = {"block": block, "group": self.group, "shown": self.shown, "summoner": summoner}
        added = (Enemy.model_validate({"id": new_id(), "name": name, **shared}) for name in names)
        scene.state = scene.state.but(enemies=(*scene.state.enemies, *added))
        return f"Added {joined(names)}."


class EnemyOrder(Order):
    undoable = True
    enemy: Line


class EditEnemy(EnemyOrder):
    type: Literal["edit_enemy"] = "edit_enemy"
    name: Name | None = None
    group: Group | None = None
    shown: Shown | None = None

    def carry_out(self, scene: Scene) -> str:
        changes = self.model_dump(include={"name", "group", "shown"}, exclude_none=True)
        enemy = scene.own_enemy(self.enemy).but(**changes)
        scene.put(enemy)
        return f"{enemy.name} is {'hidden from' if enemy.shown == 'hidden' else 'shown to'} the players."


class RemoveEnemy(EnemyOrder):
    """A summoner may dismiss their own ally."""

    type: Literal["remove_enemy"] = "remove_enemy"
    gm_only = False

    def carry_out(self, scene: Scene) -> str:
        enemy = scene.own_enemy(self.enemy)
        scene.state = scene.state.but(enemies=tuple(each for each in scene.state.enemies if each.id != enemy.id))
        return f"{enemy.name} has left the encounter."


def standing(creature: Creature) -> str:
    figures = f"{creature.hp.current} of {creature.hp.maximum.total} HP"
    return f"{creature.name} has {figures}" + f", and is {creature.status}" * (creature.status != "up") + "."


class BodilyOrder(EnemyOrder):
    gm_only = False

    def done_to(self, creature: Creature) -> Creature | Refusal:
        raise NotImplementedError

    def told(self, after: Creature) -> str:
        return standing(after)

    def carry_out(self, scene: Scene) -> str:
        enemy = scene.own_enemy(self.enemy)
        after = granted(self.done_to(enemy.creature))
        scene.put(enemy, after)
        return self.told(after)


class HurtEnemy(BodilyOrder):
    """HP lost outright, with no Soak."""

    type: Literal["hurt_enemy"] = "hurt_enemy"
    amount: Points

    def done_to(self, creature: Creature) -> Creature | Refusal:
        return check_alive(creature) or creature.hurt(self.amount)


class HealEnemy(BodilyOrder):
    type: Literal["heal_enemy"] = "heal_enemy"
    amount: Points

    def done_to(self, creature: Creature) -> Creature | Refusal:
        return check_alive(creature) or creature.healed(self.amount)


class RestoreEnemy(BodilyOrder):
    """All of its HP and Soak, even from death."""

    type: Literal["restore_enemy"] = "restore_enemy"
    gm_only = True

    def done_to(self, creature: Creature) -> Creature:
        return creature.marked(**dict(Wounds()))


class EnemyDefends(BodilyOrder):
    type: Literal["defend"] = "defend"
    defending: bool = True

    def done_to(self, creature: Creature) -> Creature:
        return creature.marked(defending=self.defending)

    def told(self, after: Creature) -> str:
        return f"{after.name} is {'' if self.defending else 'no longer '}Defending."


class AfflictEnemy(ConditionOrder, BodilyOrder):
    type: Literal["add_condition"] = "add_condition"

    def done_to(self, creature: Creature) -> Creature:
        return creature.under(granted(self.made()))

    def told(self, after: Creature) -> str:
        return f"{after.name} is {joined(each.text for each in after.conditions)}."


class RelieveEnemy(BodilyOrder):
    type: Literal["remove_condition"] = "remove_condition"
    condition: ConditionKey

    def done_to(self, creature: Creature) -> Creature:
        return creature.without(self.condition)

    def told(self, after: Creature) -> str:
        return f"{after.name} is no longer {CONDITIONS[self.condition].name}."


class EnemyResists(Throwing, EnemyOrder):
    """Another try at a contested Condition, for one Action."""

    type: Literal["resist_condition"] = "resist_condition"
    gm_only = False
    condition: ConditionKey

    def carry_out(self, scene: Scene) -> str:
        enemy = scene.own_enemy(self.enemy)
        held = enemy.creature.has(self.condition)
        if held is None or held.to_beat is None:
            name = CONDITIONS[self.condition].name
            raise Refused(Refusal("not_contested", f"{enemy.name} is not {name} by a contest, so has none to retry."))
        record = granted(enemy.resisting(held.name, held.to_beat, self, system_dice, mental=held.kind.mental))
        scene.log(enemy, record)
        scene.state = scene.state.with_turn(enemy.id, actions=scene.state.turn(enemy.id).actions + 1)
        won = record.attempt.succeeded
        if won:
            scene.put(enemy, enemy.creature.freed_from(held.key))
        verdict = f"{'no longer' if won else 'still'} {held.name}"
        return f"{enemy.name} rolled {record.total} against {held.to_beat}, and is {verdict}."


class RollPool(Throwing, EnemyOrder):
    """Its default pool, for any check."""

    type: Literal["roll_pool"] = "roll_pool"
    gm_only = False
    undoable = False
    label: Name = "Check"

    def carry_out(self, scene: Scene) -> str:
        enemy = scene.own_enemy(self.enemy)
        record = granted(enemy.checking("free", self.label, self, system_dice))
        scene.log(enemy, record)
        return f"{enemy.name} rolled {record.total}."
