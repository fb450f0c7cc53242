"""Fills in one member's Board. Pages and the API both show it, so secrets are kept in one place."""

from collections.abc import Callable, Mapping

from rules.emberwatch.combat.board import (
    Awaited,
    Board,
    Controls,
    EnemyLine,
    FighterBody,
    HeroLine,
    ObjectLine,
    PhaseLine,
    ZoneLine,
)
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.encounters import PHASE_NAMES, Encounter, Hero, Phase
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.objects import SceneObject
from rules.emberwatch.combat.orders.settling import usual_answer
from rules.emberwatch.combat.reminders import Allowance, Reminders
from rules.emberwatch.combat.roles import Role
from rules.emberwatch.combat.targeting import opponents, target_of
from rules.emberwatch.combat.zones import Zone
from rules.emberwatch.definitions import PLAY
from rules.emberwatch.sheet import Sheet


def object_line(role: Role, thing: SceneObject) -> ObjectLine:
    figures = {name: getattr(thing, name) if role.is_gm else None for name in ("threshold", "resistance")}
    known = thing.model_dump(include={"id", "name", "changed_by", "hidden"})
    return ObjectLine(**known, **figures, condition=thing.condition)


def _body(creature: Creature) -> FighterBody:
    hp, soak = creature.hp, creature.soak
    return FighterBody(
        hp=hp.current,
        max_hp=hp.maximum.total,
        soak=soak.current,
        max_soak=soak.maximum.total,
        speed=creature.speed.total,
        status=creature.status,
        defending=creature.wounds.defending,
    )


def _controls(encounter: Encounter, enemy: Enemy) -> Controls:
    turn = encounter.turn(enemy.id)
    answers = ((each, usual_answer(enemy, each)) for each in enemy.incoming)
    return Controls(
        attacks_made=len(turn.attacks),
        shown=enemy.shown,
        attack_pools=[str(enemy.recipe(attack).pool) for attack in enemy.block.attacks],
        actions=Allowance(used=turn.actions_marked + enemy.wounds.defending, most=enemy.actions),
        reactions=Allowance(used=turn.reactions + enemy.wounds.dodged, most=PLAY.reactions),
        incoming=[Awaited(**dict(each), boxes=answer.boxes, willing=answer.willing) for each, answer in answers],
    )


def _zone_line(zone: Zone, *, runs: bool) -> ZoneLine:
    line = ZoneLine(id=zone.id, name=zone.name)
    return line.but(rounds=zone.rounds, potency=zone.attack.potency, reached=zone.reached) if runs else line


def enemy_line(encounter: Encounter, role: Role, enemy: Enemy) -> EnemyLine:
    """Build an enemy's line on the board, with only what this member may know."""
    runs = role.runs(enemy)
    known = runs or enemy.shown == "all"
    # The GM may have renamed it to hide what it is.
    block = enemy.block if role.is_gm else enemy.block.but(name=enemy.name, notes="")
    return EnemyLine(
        id=enemy.id,
        name=enemy.name,
        acted=encounter.turn(enemy.id).ended,
        may_act=runs,
        body=_body(enemy.creature) if known else None,
        conditions=enemy.conditions
        if runs
        else tuple(each.but(source="", to_beat=None, potency=None) for each in enemy.conditions),
        markers=enemy.wounds.markers if runs else tuple(each.but(to_beat=None) for each in enemy.wounds.markers),
        sprinting=encounter.turn(enemy.id).sprinting,
        conditional=encounter.turn(enemy.id).conditional if runs else "",
        group=enemy.group,
        summoner=enemy.summoner,
        up=enemy.up,
        health=enemy.health if known or enemy.shown == "health" else None,
        block=block if known else None,
        controls=_controls(encounter, enemy) if runs else None,
        zones=[_zone_line(zone, runs=runs) for zone in enemy.active_zones],
    )


def board_for(
    role: Role,
    encounter: Encounter,
    party: Mapping[str, Sheet],
    reminders_of: Callable[[str], Reminders],
    hits_waiting: Mapping[str, int],
) -> Board:
    """Build the Board that this member may see. The last three arguments are keyed by character id."""
    objects = [object_line(role, each) for each in role.objects(encounter)]
    if not role.sees_fight(encounter):
        return Board(objects=objects)

    def aimed_line(enemy: Enemy) -> EnemyLine:
        line = enemy_line(encounter, role, enemy)
        if line.controls is None or not (line.up and encounter.round):
            return line
        targets = list(opponents(encounter, party, role, enemy))
        return line.but(controls=line.controls.but(target=target_of(encounter, party, role, enemy), targets=targets))

    enemies = [aimed_line(enemy) for enemy in encounter.enemies if role.sees(encounter, enemy)]
    seen = {*party, *(enemy.id for enemy in enemies)}
    groups = {each.group for each in enemies if not each.summoner}
    totals = {group: total for group, total in encounter.groups.items() if group in groups}
    current = encounter.phase

    def phase_line(phase: Phase) -> PhaseLine:
        fighters, total = [each for each in phase.fighters if each in seen], totals.get(phase.group or 0)
        # "Second" would tell of a first group that is hidden.
        name = PHASE_NAMES["enemies"] if phase.group and len(groups) < 2 else phase.name
        return PhaseLine(key=phase.key, name=name, current=phase == current, initiative=total, fighters=fighters)

    def hero_line(hero: Hero) -> HeroLine:
        sheet, may_act, may_see = party[hero.id], role.acts_for(hero.id), role.sees_sheet(hero.id)
        return HeroLine(
            id=hero.id,
            name=sheet.character.name,
            acted=encounter.turn(hero.id).ended,
            may_act=may_act,
            body=_body(sheet.creature) if may_see else None,
            conditions=sheet.character.conditions if may_see else (),
            markers=sheet.character.wounds.markers,
            sprinting=encounter.turn(hero.id).sprinting,
            conditional=encounter.turn(hero.id).conditional,
            initiative=hero.initiative,
            reminders=reminders_of(hero.id) if may_act and encounter.stage == "running" else None,
            hits_waiting=hits_waiting.get(hero.id, 0) if may_act else 0,
        )

    phases = [phase_line(phase) for phase in encounter.phases] if encounter.stage == "running" else []
    return Board(
        stage=encounter.stage,
        round=encounter.round,
        pairing=encounter.pairing,
        phases=[phase for phase in phases if phase.fighters or phase.current],
        heroes=[hero_line(hero) for hero in encounter.heroes],
        enemies=enemies,
        groups=totals,
        objects=objects,
    )
