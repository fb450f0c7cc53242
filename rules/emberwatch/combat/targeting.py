"""Whom an enemy or a summoned ally attacks when it is given no target."""

from collections.abc import Mapping

from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.roles import Role
from rules.emberwatch.sheet import Sheet


def opponents(encounter: Encounter, party: Mapping[str, Sheet], role: Role, enemy: Enemy) -> dict[str, bool]:
    """Map the id of each living opponent of this enemy that the member can see to whether it is standing."""
    others = {each.id: each.up for each in role.targets(encounter) if bool(each.summoner) != bool(enemy.summoner)}
    return others if enemy.summoner else {key: sheet.status == "up" for key, sheet in party.items()} | others


def target_of(encounter: Encounter, party: Mapping[str, Sheet], role: Role, enemy: Enemy) -> str | None:
    """Choose an enemy's target: its last one, unless that has fallen since it was chosen.

    Otherwise the enemies spread their attacks over the opponents who are standing.
    """
    choices = opponents(encounter, party, role, enemy)
    if enemy.target in choices and (choices[enemy.target] or enemy.finishing):
        return enemy.target
    standing = [key for key, is_up in choices.items() if is_up]
    place = [each.id for each in encounter.enemies].index(enemy.id)
    return standing[place % len(standing)] if standing else None


def aimed(encounter: Encounter, party: Mapping[str, Sheet], enemy: Enemy, target: str) -> Enemy:
    """Return a copy of the enemy with this target stored. A target chosen while already down stays its target."""
    other = encounter.enemy(target)
    is_up = party[target].status == "up" if target in party else other is not None and other.up
    return enemy.but(target=target, finishing=not is_up)
