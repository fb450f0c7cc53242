"""Attacks and spells between the party and its enemies. Each waits on its target until it is answered."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions.spells import DispelSpell
from rules.emberwatch.combat.acting import check_can_act
from rules.emberwatch.combat.consequences import HitSent, RollAmended, SpellSent
from rules.emberwatch.combat.enemies import Enemy, Incoming, RollOptions
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.hits import Hit, check_alive, hit_from
from rules.emberwatch.combat.landings import LANDINGS_REMEMBERED
from rules.emberwatch.combat.objects import SceneObject, reaches_objects
from rules.emberwatch.combat.orders import EnemyOrder, Order
from rules.emberwatch.combat.orders.settling import usual_answer
from rules.emberwatch.combat.roles import GM
from rules.emberwatch.combat.sending import LoggedRoll, already_sent
from rules.emberwatch.combat.stat_blocks import MAX_ATTACKS
from rules.emberwatch.combat.targeting import aimed
from rules.emberwatch.combat.targets import check_count, check_targets
from rules.emberwatch.combat.zones import MAX_ZONES, Zone
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.lasting import find_lasting
from rules.emberwatch.magic.spell_effects import SentSpell
from rules.values import Line, Refusal, Refused, Whole, granted, refuse
from rules.words import joined

Targets = Annotated[tuple[Line, ...], Field(max_length=100)]
NO_TARGET = Refusal("no_target", "Choose at least one target.")
# The most roll ids that an enemy keeps in `struck_by`.
ROLLS_REMEMBERED = 30


def add_incoming(
    fight: MutableFight, enemy: Enemy, hit: Hit | None, sent: SentSpell | None = None, roll: str = ""
) -> None:
    """Leaves a hit, a spell or both waiting on an enemy."""
    granted(check_alive(enemy.creature))
    fight.surroundings.check_incoming_limit(len(enemy.incoming))
    hit = hit and hit.landing_on(enemy.creature)
    if hit or sent:
        incoming = Incoming(id=fight.new_id(), hit=hit, working=sent, roll=roll)
        fight.update_enemy(enemy.but(incoming=(*enemy.incoming, incoming)))


def deliver(fight: MutableFight, enemy: Enemy, made: Zone, targets: Sequence[str]) -> str:
    """Leaves an enemy's rolled attack or zone waiting on each target, and returns the message to show."""
    record, source = made.record, enemy.source_of(made.attack)
    sent, names = made.attack.sent(source, record.total, made.to_beat), []
    for target in targets:
        creature = fight.target(target)
        hit = hit_from(record, source, creature, fight.dice)
        if target not in fight.party:
            add_incoming(fight, fight.seen_enemy(target), hit, sent, made.id)
        else:
            if hit:
                fight.cause(HitSent(target, hit.but(roll=made.id)))
            if sent:
                fight.cause(SpellSent(target, sent.but(roll=made.id, from_enemy=True)))
        names.append(creature.name)
    damage = [f"{record.total} {record.damage_name}"] if record.damage else []
    done = joined([*damage, sent.text] if sent else damage)
    return f"{enemy.name}’s {made.name}: {done}, waiting for {joined(names) or 'whoever enters it'}."


class MakeAttack(RollOptions, EnemyOrder):
    """Rolls one of an enemy's attacks once, and leaves its hit, healing or Condition waiting on each target.

    `attack` is its place in the stat block, from 0. The enemy remembers a single target. A zone needs none.
    """

    type: Literal["attack"] = "attack"
    gm_only = False
    attack: Annotated[Whole, Field(ge=0, lt=MAX_ATTACKS)] = 0
    targets: Targets = ()

    def resolve(self, fight: MutableFight) -> str:
        enemy, targets = fight.own_enemy(self.enemy), tuple(dict.fromkeys(self.targets))
        if self.attack >= len(enemy.block.attacks):
            refuse("unknown_attack", f"{enemy.name} has no such attack.")
        attack = enemy.block.attacks[self.attack]
        if not (targets or attack.lasts):
            raise Refused(NO_TARGET)
        if attack.lasts and len(enemy.zones) >= MAX_ZONES:
            refuse("too_many_spells", f"An enemy can keep {MAX_ZONES} zones going. End one first.")
        self.insist(fight, check_can_act(enemy.creature, f"use {attack.name}"))
        self.insist(fight, check_count(attack.name, 1 if attack.area is False else None, len(targets)))
        record = granted(enemy.attacking(attack, self, fight.dice))
        single = len(targets) == 1 and not attack.area
        record = record.but(ranged=attack.ranged and single, area=attack.area is not False)
        roll = fight.new_id()
        fight.log_roll(enemy, record, roll)
        fight.use_action(enemy.id)
        fight.update_turn(enemy.id, attacks=(*fight.encounter.turn(enemy.id).attacks, roll)[-LANDINGS_REMEMBERED:])
        if not (attack.helps or attack.lasts):
            remembering = aimed(fight.encounter, fight.party, enemy, targets[0]) if len(targets) == 1 else enemy
            fight.update_enemy(remembering.but(last_attack=self.attack))
        to_beat = record.total
        if attack.does != "condition" and (attack.marker or (attack.inflicts and not attack.inflicts.kind.boon)):
            contest = granted(enemy.checking("free", f"{attack.name}, to be resisted", RollOptions(), fight.dice))
            fight.log_roll(enemy, contest)
            to_beat = contest.total
        made = Zone(id=roll, attack=attack, record=record, to_beat=to_beat, rounds=attack.lasts or 1, reached=targets)
        if attack.lasts:
            fight.update_enemy(fight.own_enemy(enemy.id).but(zones=(*enemy.zones, made)))
        return deliver(fight, enemy, made, targets)


class SendRoll(Intent, Order):
    """Sends an attack or a spell from the roll log to enemies, summoned allies or objects, or a Dispel to a zone.

    With `settle` it lands on enemies at once, as suggested, unless the house rules leave that to the GM.
    """

    type: Literal["send_roll"] = "send_roll"
    gm_only = False
    roll: Line
    targets: Targets = ()
    settle: bool = False

    def resolve(self, fight: MutableFight) -> str:
        logged = fight.surroundings.roll(self.roll)
        granted(logged.check_sender(fight.role))
        if not self.targets:
            raise Refused(NO_TARGET)
        objects = [each for each in fight.role.objects(fight.encounter) if each.id in self.targets]
        zones = [(enemy, zone) for enemy, zone in fight.role.zones(fight.encounter) if zone.id in self.targets]
        things = {*(thing.id for thing in objects), *(zone.id for _, zone in zones)}
        enemies = [fight.seen_enemy(target) for target in dict.fromkeys(self.targets) if target not in things]
        roll = granted(logged.with_choices(self, hostile=not any(enemy.summoner for enemy in enemies)))
        sheet = fight.party.get(roll.character or "")
        caster = sheet.character if sheet else None
        self.insist(fight, roll.check_lasting(caster))
        self.insist(fight, check_targets(roll.record, roll.character, self.targets, _reached_by(fight, roll)))
        stamp = roll.stamp(caster)
        if len(enemies) == 1 and not enemies[0].summoner:
            fight.encounter = fight.encounter.with_aim(roll.character, target=enemies[0].id)
        for enemy in enemies:
            _send_to_enemy(fight, roll, stamp, enemy)
        at_once = self.settle and fight.rules.enemy_hits == "at-once"
        told = [_land_at_once(fight, enemy.id, roll.id) for enemy in enemies if at_once and not enemy.summoner]
        waiting = [enemy.name for enemy in enemies if enemy.summoner or not at_once]
        told += [f"Sent to {joined(waiting)}."] if waiting else []
        told += [_send_to_object(fight, roll, stamp, thing) for thing in objects]
        told += [_dispel(fight, roll, enemy.id, zone) for enemy, zone in zones]
        if (record := roll.record_after(self.targets)) != logged.record:
            fight.cause(RollAmended(roll.id, record))
        if roll.character and (spent := roll.triggering(caster)):
            fight.act(roll.character, spent)
        return " ".join(told)


def _reached_by(fight: MutableFight, roll: LoggedRoll) -> set[str]:
    """Collect the ids of every target that a roll has reached so far.

    For enemies and objects still in the fight it trusts the encounter over the log, as undo restores the encounter.
    """
    here: list[Enemy | SceneObject] = [*fight.encounter.enemies, *fight.encounter.objects]
    gone = set(roll.record.sent_to) - {each.id for each in here}
    return {*roll.characters_reached, *gone, *(each.id for each in here if roll.is_among(each.struck_by))}


def _stamped(target: Enemy | SceneObject, stamp: str) -> tuple[str, ...]:
    if stamp in target.struck_by:
        raise Refused(already_sent(target.name))
    return (*target.struck_by, stamp)[-ROLLS_REMEMBERED:]


def _send_to_enemy(fight: MutableFight, roll: LoggedRoll, stamp: str, enemy: Enemy) -> None:
    sent = granted(roll.spell_for_enemies(Intent()))
    enemy = enemy.but(struck_by=_stamped(enemy, stamp))
    hit = hit_from(roll.record, roll.source, enemy.creature, fight.dice)
    add_incoming(fight, enemy, hit and hit.but(roll=stamp), sent and sent.but(roll=stamp), roll.id)
    summoner = fight.party.get(enemy.summoner or "")
    summon = find_lasting(summoner.character.lasting, enemy.spell or "") if summoner else None
    if enemy.summoner and summon and sent and sent.dispels and sent.potency >= summon.spell.potency:
        fight.act(enemy.summoner, DispelSpell(roll=summon.roll, potency=sent.potency))


def _send_to_object(fight: MutableFight, roll: LoggedRoll, stamp: str, thing: SceneObject) -> str:
    if not reaches_objects(roll.record):
        refuse("nothing_to_send", f"That roll can neither damage {thing.name} nor change it.")
    after, told = thing.but(struck_by=_stamped(thing, stamp)).after(roll.record)
    fight.encounter = fight.encounter.with_object(after)
    return told


def _dispel(fight: MutableFight, roll: LoggedRoll, enemy_id: str, zone: Zone) -> str:
    cast = roll.record.cast
    if not (cast and "dispel" in cast.spell.effects):
        refuse("nothing_to_send", f"Only a Dispel can be sent to {zone.name}.")
    if not zone.yields_to(cast.spell.potency):
        return f"{zone.name} holds against a Dispel of Potency {cast.spell.potency}."
    fight.update_enemy(fight.seen_enemy(enemy_id).with_zone(zone.but(dispelled_by=roll.id)))
    return f"{zone.name} is Dispelled."


def _land_at_once(fight: MutableFight, enemy_id: str, roll_id: str) -> str:
    """Lands a roll that waits on an enemy, and returns a message with only what its sender may know."""
    sender, enemy = fight.role, fight.seen_enemy(enemy_id)
    fight.role = GM
    told = [usual_answer(enemy, each).resolve(fight) for each in enemy.incoming if each.roll == roll_id]
    fight.role, enemy = sender, fight.seen_enemy(enemy_id)
    if told and (sender.is_gm or enemy.shown == "all"):
        return told[0]
    return f"{enemy.name} is {enemy.health.lower() if enemy.shown == 'health' else 'struck' if enemy.up else 'down'}."


class HitEnemy(Hit, EnemyOrder):
    """Leaves a hit waiting on an enemy, for damage that is in no log, such as a fall's or that of real dice."""

    type: Literal["hit_enemy"] = "hit_enemy"
    gm_only = False

    def resolve(self, fight: MutableFight) -> str:
        enemy = fight.own_enemy(self.enemy)
        add_incoming(fight, enemy, self.as_a(Hit))
        return f"{self.text} is waiting for {enemy.name}."
