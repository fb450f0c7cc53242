"""Taking back an attack or a spell, even after other orders have been given."""

from typing import Literal

from rules.emberwatch.combat.consequences import AttackWithdrawn, FallWithdrawn, RollAmended
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.orders import EnemyOrder, Order
from rules.emberwatch.combat.sending import roll_of
from rules.values import Line, granted, refuse


def _lift(fight: MutableFight, roll_id: str) -> None:
    """Removes a roll from every enemy that it waits on or has landed on, and from any object that it struck last.

    A zone that it made goes, and one that it Dispelled comes back.
    """
    for enemy in fight.encounter.enemies:
        creature = enemy.creature
        for landing in enemy.landings:
            if landing.roll == roll_id:
                creature = landing.lifted_from(creature)
        without = enemy.but(
            incoming=tuple(each for each in enemy.incoming if each.roll != roll_id),
            landings=tuple(each for each in enemy.landings if each.roll != roll_id),
            struck_by=tuple(each for each in enemy.struck_by if roll_of(each) != roll_id),
            zones=tuple(
                zone.but(dispelled_by="") if zone.dispelled_by == roll_id else zone
                for zone in enemy.zones
                if zone.id != roll_id
            ),
        )
        fight.update_enemy(without, creature)
        if creature.status == "up" and not enemy.up:
            fight.cause(FallWithdrawn(enemy.id))
    for thing in fight.encounter.objects:
        if thing.struck_by and roll_of(thing.struck_by[-1]) == roll_id:
            fight.encounter = fight.encounter.with_object(thing.without_last())


class RecallRoll(Order):
    """Takes a sent roll off its enemies: they regain the HP and Soak that it cost, and lose its Conditions."""

    type: Literal["recall_roll"] = "recall_roll"
    gm_only = False
    roll: Line

    def resolve(self, fight: MutableFight) -> str:
        roll = fight.surroundings.roll(self.roll)
        granted(roll.check_sender(fight.role))
        _lift(fight, self.roll)
        if (
            still := tuple(each for each in roll.record.sent_to if not fight.encounter.enemy(each))
        ) != roll.record.sent_to:
            fight.cause(RollAmended(roll.id, roll.record.but(sent_to=still)))
        return "That roll is on no enemy now."


class UndoAttack(EnemyOrder):
    """Takes back an enemy's latest attack of this round, with its Action and any damage that it has done."""

    type: Literal["undo_attack"] = "undo_attack"
    undoable = False

    def resolve(self, fight: MutableFight) -> str:
        enemy = fight.own_enemy(self.enemy)
        turn = fight.encounter.turn(enemy.id)
        if not turn.attacks:
            refuse("no_attack", f"{enemy.name} has made no attack this round.")
        fight.update_turn(enemy.id, attacks=turn.attacks[:-1], actions=max(0, turn.actions - 1))
        _lift(fight, turn.attacks[-1])
        fight.cause(AttackWithdrawn(turn.attacks[-1]))
        return f"Took back {enemy.name}’s attack."
