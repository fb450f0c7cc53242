"""Attacks and spells on their way between the party and its enemies."""

from typing import Annotated, Literal

from django.core.exceptions import PermissionDenied
from pydantic import Field

from characters.prompts import ANSWERED
from characters.rolls import roll_seen_by
from common import limits
from common.ids import new_id
from common.randomness import system_dice
from encounters.roster import EnemyOrder, standing
from encounters.scene import Order, Scene
from play.hits import Reaction, send_hit
from play.sending import source_of
from rules.emberwatch.combat.enemies import MAX_ATTACKS, Enemy, Incoming, Throwing
from rules.emberwatch.combat.hits import Guard, Hit, boxes_against, brace, check_alive, hit_from
from rules.emberwatch.magic.spell_effects import Intent, SentSpell, lands, working_from
from rules.values import Line, Refusal, Refused, Whole, granted
from rules.words import joined

Targets = Annotated[tuple[Line, ...], Field(max_length=100)]
NO_TARGET = Refusal("no_target", "Choose at least one target.")
ROLLS_REMEMBERED = 30


def _await(scene: Scene, enemy: Enemy, hit: Hit | None, working: SentSpell | None = None) -> None:
    granted(check_alive(enemy.creature))
    limits.INCOMING.check(len(enemy.incoming))
    if hit or working:
        scene.put(enemy.but(incoming=(*enemy.incoming, Incoming(id=new_id(), hit=hit, working=working))))


class MakeAttack(Throwing, EnemyOrder):
    """`attack` is its place in the stat block, from 0. One roll is made, and waits as a hit on each target."""

    type: Literal["attack"] = "attack"
    gm_only = False
    undoable = False
    attack: Annotated[Whole, Field(ge=0, lt=MAX_ATTACKS)] = 0
    targets: Targets = ()

    def carry_out(self, scene: Scene) -> str:
        enemy, targets = scene.own_enemy(self.enemy), list(dict.fromkeys(self.targets))
        if self.attack >= len(enemy.block.attacks):
            raise Refused(Refusal("unknown_attack", f"{enemy.name} has no such attack."))
        if not targets:
            raise Refused(NO_TARGET)
        attack = enemy.block.attacks[self.attack]
        record = granted(enemy.attacking(attack, self, system_dice))
        record = record.but(ranged=attack.ranged and len(targets) == 1)
        scene.log(enemy, record)
        scene.state = scene.state.with_turn(enemy.id, actions=scene.state.turn(enemy.id).actions + 1)
        names = []
        for target in targets:
            seat = scene.seats.get(target)
            creature = seat.sheet.creature if seat else scene.seen_enemy(target).creature
            hit = hit_from(record, enemy.source_of(attack), creature, system_dice)
            if seat is None:
                _await(scene, scene.seen_enemy(target), hit)
            elif hit:
                send_hit(seat.character, hit)
            names.append(creature.name)
        return f"{enemy.name}’s {attack.name}: {record.total} {record.damage_name}, waiting for {joined(names)}."


class SendRoll(Intent, Order):
    """A logged attack or spell, to one or several enemies or allies."""

    type: Literal["send_roll"] = "send_roll"
    gm_only = False
    roll: Line
    targets: Targets = ()

    def carry_out(self, scene: Scene) -> str:
        member = scene.member
        roll = roll_seen_by(member.user, self.roll)
        seat = scene.seats.get(roll.character_id or "")
        if roll.campaign_id != member.campaign_id:
            raise Refused(Refusal("other_campaign", "That roll was not made in this campaign."))
        if not (member.is_gm or roll.user_id == member.user_id or (seat and seat.is_owner)):
            raise PermissionDenied("Only whoever rolled it and the GM can send a roll on.")
        if not self.targets:
            raise Refused(NO_TARGET)
        record, source = roll.record, source_of(roll)
        if not (record.damage or lands(record)):
            raise Refused(Refusal("nothing_to_send", "That roll does no damage and no healing, and sets no Condition."))
        working = granted(working_from(record, source, self)) if lands(record) else None
        enemies = [scene.seen_enemy(target) for target in dict.fromkeys(self.targets)]
        for enemy in enemies:
            if roll.pk in enemy.struck_by:
                raise Refused(Refusal("already_sent", f"That roll has been sent to {enemy.name} already."))
            marked = enemy.but(struck_by=(*enemy.struck_by, roll.pk)[-ROLLS_REMEMBERED:])
            _await(scene, marked, hit_from(record, source, enemy.creature, system_dice), working)
        return f"Sent to {joined(enemy.name for enemy in enemies)}."


class HitEnemy(Hit, EnemyOrder):
    """Damage that is in no log, such as a fall's or that of real dice. It waits like any other."""

    type: Literal["hit_enemy"] = "hit_enemy"
    gm_only = False

    def carry_out(self, scene: Scene) -> str:
        enemy = scene.own_enemy(self.enemy)
        _await(scene, enemy, self.as_a(Hit))
        return f"{self.text} is waiting for {enemy.name}."


class IncomingOrder(EnemyOrder):
    gm_only = False
    incoming: Line

    def taken(self, scene: Scene) -> tuple[Enemy, Incoming]:
        enemy = scene.own_enemy(self.enemy)
        found = next((each for each in enemy.incoming if each.id == self.incoming), None)
        if found is None:
            raise Refused(ANSWERED)
        return enemy.but(incoming=tuple(each for each in enemy.incoming if each is not found)), found


class Settle(Guard, Reaction, Throwing, IncomingOrder):
    """Soaks the damage and rolls against the rest. `dodge` spends the Reaction only if the Soak leaves a loss."""

    type: Literal["settle"] = "settle"
    willing: bool = False

    def carry_out(self, scene: Scene) -> str:
        enemy, incoming = self.taken(scene)
        creature, told = enemy.creature, []
        granted(check_alive(creature))
        if incoming.hit:
            braced = granted(brace(creature, incoming.hit, self.as_a(Guard), scene.campaign.rules))
            blow = granted(braced.roll(system_dice))
            if self.dodge and blow.loss:
                blow = granted(blow.dodged(creature, system_dice, self.dodge_roll))
            for record in blow.records():
                scene.log(enemy, record)
            creature = blow.landed_on(creature)
            told.append("It is immune." if blow.immune else f"{blow.damage} damage, {blow.soaked_with(0)} soaked.")
        if (working := incoming.working) and not creature.wounds.dead:
            resisted = False
            if working.contested and not self.willing:
                rolled = enemy.resisting(working.source, working.control, self, system_dice, mental=working.mental)
                contest = scene.log(enemy, granted(rolled)).record
                resisted = bool(contest.attempt.succeeded)
                told.append(f"It rolled {contest.total} against {working.control}.")
            creature = working.landed_on(creature, resisted=resisted)
            told.append("It resists." if resisted else f"It takes {working.text}.")
        scene.put(enemy, creature)
        return " ".join([*told, standing(creature)])


def usual_answer(enemy: Enemy, incoming: Incoming) -> Settle:
    """Enough boxes for an average roll, and a contest unless the spell only helps."""
    working = incoming.working
    helps = working is not None and not working.binds and all(each.kind.boon for each in working.conditions)
    boxes = boxes_against(enemy.creature, incoming.hit) if incoming.hit else 0
    return Settle(enemy=enemy.id, incoming=incoming.id, boxes=boxes, willing=helps)


class SettleAll(Order):
    """Everything that waits, each with its usual answer."""

    type: Literal["settle_all"] = "settle_all"
    undoable = True

    def carry_out(self, scene: Scene) -> str:
        struck = [enemy.id for enemy in scene.state.enemies if enemy.incoming]
        if not struck:
            raise Refused(ANSWERED)
        for enemy_id in struck:
            while (enemy := scene.own_enemy(enemy_id)).incoming and not enemy.wounds.dead:
                usual_answer(enemy, enemy.incoming[0]).carry_out(scene)
            scene.put(enemy.but(incoming=()))
        return " ".join(standing(scene.own_enemy(enemy_id).creature) for enemy_id in struck)


class DismissIncoming(IncomingOrder):
    type: Literal["dismiss"] = "dismiss"

    def carry_out(self, scene: Scene) -> str:
        enemy, incoming = self.taken(scene)
        scene.put(enemy)
        return f"Dismissed {incoming.text}."
