"""Aiming an enemy, and making several attacks with one order."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.combat.consequences import EnemyRolled
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.orders import EnemyOrder
from rules.emberwatch.combat.orders.phases import InRound
from rules.emberwatch.combat.orders.strikes import NO_TARGET, MakeAttack, Targets
from rules.emberwatch.combat.stat_blocks import MAX_ATTACKS
from rules.emberwatch.combat.targeting import aimed, target_of
from rules.values import Line, Whole, granted, refuse
from rules.words import counted, joined


class AimEnemy(EnemyOrder):
    """Chooses whom an enemy's next attacks go to."""

    type: Literal["aim_enemy"] = "aim_enemy"
    gm_only = False
    target: Line

    def resolve(self, fight: MutableFight) -> str:
        enemy = fight.own_enemy(self.enemy)
        if self.target not in fight.party:
            fight.seen_enemy(self.target)
        fight.update_enemy(aimed(fight.encounter, fight.party, enemy, self.target))
        return ""


def _attack_repeatedly(fight: MutableFight, enemy_id: str, attack: int, times: int, *, anyway: bool = False) -> str:
    """Makes one attack several times on the enemy's target, and gives the target's name."""
    enemy = fight.own_enemy(enemy_id)
    if helping := [each.name for each in enemy.block.attacks[attack:][:1] if each.helps]:
        refuse("no_target", f"{helping[0]} helps its target, so choose who gets it.")
    target = target_of(fight.encounter, fight.party, fight.role, enemy) or granted(NO_TARGET)
    for _ in range(times):
        MakeAttack(enemy=enemy_id, attack=attack, targets=(target,), anyway=anyway).resolve(fight)
    return fight.party[target].character.name if target in fight.party else fight.seen_enemy(target).name


class AttackTwice(EnemyOrder):
    """Makes one of an enemy's attacks twice, on the fighter that it is aimed at."""

    type: Literal["attack_twice"] = "attack_twice"
    gm_only = False
    attack: Annotated[Whole, Field(ge=0, lt=MAX_ATTACKS)] = 0

    def resolve(self, fight: MutableFight) -> str:
        target = _attack_repeatedly(fight, self.enemy, self.attack, 2, anyway=self.anyway)
        first, second = (each.record for each in fight.consequences if isinstance(each, EnemyRolled) and each.id)
        totals = f"{first.total} and {second.total} {first.damage_name}".strip()
        return f"{fight.own_enemy(self.enemy).name}’s {first.label}: {totals}, waiting for {target}."


class AllAttack(InRound):
    """Has each of `enemies` attack its own target `times` times, or as often as it has Actions left.

    Each repeats its last attack, or makes its first. With no `enemies`, it is those of the current phase.
    """

    type: Literal["all_attack"] = "all_attack"
    undoable = True
    enemies: Targets = ()
    times: Annotated[Whole, Field(ge=1, le=4)] = 2

    def resolve(self, fight: MutableFight) -> str:
        self.require_round(fight)
        phase = fight.encounter.phase
        made, targets = 0, []
        for enemy_id in dict.fromkeys(self.enemies or (phase.fighters if phase and phase.group else ())):
            enemy, turn = fight.own_enemy(enemy_id), fight.encounter.turn(enemy_id)
            times = min(self.times, enemy.actions - turn.actions_marked - enemy.wounds.defending)
            harmful = [place for place, each in enumerate(enemy.block.attacks) if not (each.helps or each.lasts)]
            if times > 0 and enemy.up and harmful and not turn.ended:
                attack = enemy.last_attack if enemy.last_attack in harmful else harmful[0]
                # A round allows one spell.
                times = 1 if enemy.block.attacks[attack].potency else times
                targets.append(_attack_repeatedly(fight, enemy_id, attack, times))
                made += times
        if not made:
            refuse("no_attackers", "None of those enemies has both an attack and an Action left.")
        return f"{counted(made, 'attack')}, waiting for {joined(dict.fromkeys(targets))}."
