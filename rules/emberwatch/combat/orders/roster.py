"""Adding and removing enemies and summoned allies, and changing their HP and Conditions."""

from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions.conditions import ConditionOrder
from rules.emberwatch.combat.acting import check_can_act, check_conscious
from rules.emberwatch.combat.conditions import CONDITIONS, ConditionKey
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.enemies import Enemy, Group, RollOptions, Shown
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.hits import check_alive
from rules.emberwatch.combat.orders import EnemyOrder, Order
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.combat.wounds import Points, Wounds
from rules.emberwatch.dice.pools import Total
from rules.values import Line, Name, Refusal, Whole, granted, refuse
from rules.words import joined


class AddEnemy(Order):
    """Adds enemies from `block`: a saved stat block's id, or one written out.

    With `summoner`, a character's id, they are that character's allies.
    """

    type: Literal["add_enemy"] = "add_enemy"
    undoable = True
    block: Name | StatBlock
    count: Annotated[Whole, Field(ge=1, le=20)] = 1
    group: Group = 1
    shown: Shown = "health"
    summoner: Line = ""

    def resolve(self, fight: MutableFight) -> str:
        fight.surroundings.check_enemy_limit(len(fight.encounter.enemies), self.count)
        block = fight.surroundings.stat_block(self.block) if isinstance(self.block, str) else self.block
        if self.summoner:
            fight.own_sheet(self.summoner)
        names = list(islice(fight.encounter.free_names(block.name, numbered=self.count > 1), self.count))
        shared = {"block": block, "group": self.group, "shown": self.shown, "summoner": self.summoner or None}
        added = (Enemy.model_validate({"id": fight.new_id(), "name": name, **shared}) for name in names)
        fight.encounter = fight.encounter.but(enemies=(*fight.encounter.enemies, *added))
        return f"Added {joined(names)}."


class EditEnemy(EnemyOrder):
    """Changes an enemy's name, its group, or how much of it the players see."""

    type: Literal["edit_enemy"] = "edit_enemy"
    name: Name | None = None
    group: Group | None = None
    shown: Shown | None = None

    def resolve(self, fight: MutableFight) -> str:
        changes = self.model_dump(include={"name", "group", "shown"}, exclude_none=True)
        enemy = fight.own_enemy(self.enemy).but(**changes)
        fight.update_enemy(enemy)
        return f"{enemy.name} is {'hidden from' if enemy.shown == 'hidden' else 'shown to'} the players."


class RemoveEnemy(EnemyOrder):
    """Takes an enemy out of the encounter. A summoner may dismiss their own ally."""

    type: Literal["remove_enemy"] = "remove_enemy"
    gm_only = False

    def resolve(self, fight: MutableFight) -> str:
        enemy = fight.own_enemy(self.enemy)
        fight.encounter = fight.encounter.but(
            enemies=tuple(each for each in fight.encounter.enemies if each.id != enemy.id)
        )
        return f"{enemy.name} has left the encounter."


def hp_sentence(creature: Creature) -> str:
    """Says how many HP a creature has left, and its status if it is down."""
    figures = f"{creature.hp.current} of {creature.hp.maximum.total} HP"
    return f"{creature.name} has {figures}" + f", and is {creature.status}" * (creature.status != "up") + "."


class BodilyOrder(EnemyOrder):
    """An order that changes only an enemy's wounds and Conditions."""

    gm_only = False

    def done_to(self, creature: Creature) -> Creature | Refusal:
        """Return the creature after this order's change, or a refusal."""
        raise NotImplementedError

    def told(self, after: Creature) -> str:
        """The message for whoever gave the order."""
        return hp_sentence(after)

    def resolve(self, fight: MutableFight) -> str:
        enemy = fight.own_enemy(self.enemy)
        after = granted(self.done_to(enemy.creature))
        fight.update_enemy(enemy, after)
        return self.told(after)


class HurtEnemy(BodilyOrder):
    """Takes HP from an enemy, with no Soak or Resistance."""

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
    """Gives an enemy back all of its HP and Soak, even if it is dead. Its markers and any Defend are cleared."""

    type: Literal["restore_enemy"] = "restore_enemy"
    gm_only = True

    def done_to(self, creature: Creature) -> Creature:
        return creature.marked(**dict(Wounds()))


class EnemyDefends(BodilyOrder):
    type: Literal["defend"] = "defend"
    defending: bool = True

    def resolve(self, fight: MutableFight) -> str:
        if self.defending:
            self.insist(fight, check_can_act(fight.own_enemy(self.enemy).creature, "Defend"))
        return super().resolve(fight)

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


class EnemyResists(RollOptions, EnemyOrder):
    """Spends one of an enemy's Actions on another roll against a contested Condition."""

    type: Literal["resist_condition"] = "resist_condition"
    gm_only = False
    condition: ConditionKey

    def resolve(self, fight: MutableFight) -> str:
        enemy = fight.own_enemy(self.enemy)
        held = enemy.creature.has(self.condition)
        if held is None or held.to_beat is None:
            name = CONDITIONS[self.condition].name
            refuse("not_contested", f"{enemy.name} is not {name} by a contest, so has none to retry.")
        self.insist(fight, check_conscious(enemy.creature, "resist"))
        record = granted(enemy.resisting(held.name, held.to_beat, self, fight.dice, mental=held.kind.mental))
        fight.log_roll(enemy, record)
        fight.use_action(enemy.id)
        won = record.attempt.succeeded
        if won:
            fight.update_enemy(enemy, enemy.creature.freed_from(held.key))
        verdict = f"{'no longer' if won else 'still'} {held.name}"
        return f"{enemy.name} rolled {record.total} against {held.to_beat}, and is {verdict}."


class RollPool(RollOptions, EnemyOrder):
    """Rolls an enemy's default pool, for any check."""

    type: Literal["roll_pool"] = "roll_pool"
    gm_only = False
    undoable = False
    label: Name = "Check"
    # A total to match, such as the Control of an Obscure that it searches through.
    to_beat: Total | None = None

    def resolve(self, fight: MutableFight) -> str:
        enemy = fight.own_enemy(self.enemy)
        record = granted(enemy.checking("free", self.label, self, fight.dice, self.to_beat))
        fight.log_roll(enemy, record)
        return f"{enemy.name} rolled {record.total}." + f" {record.verdict}." * bool(record.verdict)
