"""Applying an enemy's zone again, and ending it."""

from typing import Literal

from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.orders import EnemyOrder
from rules.emberwatch.combat.orders.strikes import NO_TARGET, Targets, deliver
from rules.emberwatch.combat.sending import already_sent
from rules.emberwatch.combat.zones import Zone
from rules.values import Line, Refused, refuse


class ZoneOrder(EnemyOrder):
    """An order about one of an enemy's zones, named by its id."""

    gm_only = False
    zone: Line

    def find(self, fight: MutableFight) -> tuple[Enemy, Zone]:
        enemy = fight.own_enemy(self.enemy)
        found = next((each for each in enemy.active_zones if each.id == self.zone), None)
        return enemy, found or refuse("spell_ended", f"That zone of {enemy.name} has ended.")


class ApplyZone(ZoneOrder):
    """Leaves a zone's hit, healing or Condition waiting on each target, once a round. It takes no Action."""

    type: Literal["apply_zone"] = "apply_zone"
    undoable = False
    targets: Targets = ()

    def resolve(self, fight: MutableFight) -> str:
        (enemy, zone), targets = self.find(fight), tuple(dict.fromkeys(self.targets))
        if not targets:
            raise Refused(NO_TARGET)
        for target in targets:
            if target in zone.reached:
                self.insist(fight, already_sent(fight.target(target).name))
        fight.update_enemy(enemy.with_zone(zone.but(reached=tuple(dict.fromkeys(zone.reached + targets)))))
        return deliver(fight, enemy, zone, targets)


class EndZone(ZoneOrder):
    """Ends a zone before its rounds have run out."""

    type: Literal["end_zone"] = "end_zone"

    def resolve(self, fight: MutableFight) -> str:
        enemy, zone = self.find(fight)
        fight.update_enemy(enemy.but(zones=tuple(each for each in enemy.zones if each is not zone)))
        return f"{enemy.name}’s {zone.name} has ended."
