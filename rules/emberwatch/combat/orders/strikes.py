"""Attacks and spells between the party and its enemies. Each waits on its target until it is answered."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.emberwatch.combat.consequences import HitSent
from rules.emberwatch.combat.enemies import MAX_ATTACKS, Enemy, Incoming, RollOptions
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.hits import Guard, Hit, Reaction, boxes_against, brace, check_alive, hit_from
from rules.emberwatch.combat.landings import LANDINGS_REMEMBERED, Landing
from rules.emberwatch.combat.orders import EnemyOrder, Order
from rules.emberwatch.combat.orders.roster import hp_sentence
from rules.emberwatch.combat.roles import GM
from rules.emberwatch.combat.sending import already_sent
from rules.emberwatch.combat.targeting import aimed
from rules.emberwatch.magic.spell_effects import Intent, SentSpell
from rules.values import ANSWERED, Line, Refusal, Refused, Whole, granted, refuse
from rules.words import joined

Targets = Annotated[tuple[Line, ...], Field(max_length=100)]
NO_TARGET = Refusal("no_target", "Choose at least one target.")
# The most roll ids that an enemy keeps in `struck_by`.
ROLLS_REMEMBERED = 30


def _add_incoming(
    fight: MutableFight, enemy: Enemy, hit: Hit | None, working: SentSpell | None = None, roll: str = ""
) -> None:
    """Leaves a hit, a spell or both waiting on an enemy."""
    granted(check_alive(enemy.creature))
    fight.surroundings.check_incoming_limit(len(enemy.incoming))
    if hit or working:
        incoming = Incoming(id=fight.new_id(), hit=hit, working=working, roll=roll)
        fight.update_enemy(enemy.but(incoming=(*enemy.incoming, incoming)))


class MakeAttack(RollOptions, EnemyOrder):
    """Rolls one of an enemy's attacks once, and leaves it waiting as a hit on each target.

    `attack` is its place in the stat block, from 0. The enemy remembers a single target.
    """

    type: Literal["attack"] = "attack"
    gm_only = False
    attack: Annotated[Whole, Field(ge=0, lt=MAX_ATTACKS)] = 0
    targets: Targets = ()

    def resolve(self, fight: MutableFight) -> str:
        enemy, targets = fight.own_enemy(self.enemy), list(dict.fromkeys(self.targets))
        if self.attack >= len(enemy.block.attacks):
            refuse("unknown_attack", f"{enemy.name} has no such attack.")
        if not targets:
            raise Refused(NO_TARGET)
        attack = enemy.block.attacks[self.attack]
        record = granted(enemy.attacking(attack, self, fight.dice))
        record = record.but(ranged=attack.ranged and len(targets) == 1)
        roll = fight.new_id()
        fight.log_roll(enemy, record, roll)
        fight.use_action(enemy.id)
        fight.update_turn(enemy.id, attacks=(*fight.encounter.turn(enemy.id).attacks, roll)[-LANDINGS_REMEMBERED:])
        remembering = aimed(fight.encounter, fight.party, enemy, targets[0]) if len(targets) == 1 else enemy
        fight.update_enemy(remembering.but(last_attack=self.attack))
        names = []
        for target in targets:
            sheet = fight.party.get(target)
            creature = sheet.creature if sheet else fight.seen_enemy(target).creature
            hit = hit_from(record, enemy.source_of(attack), creature, fight.dice)
            if sheet is None:
                _add_incoming(fight, fight.seen_enemy(target), hit, roll=roll)
            elif hit:
                fight.cause(HitSent(target, hit.but(roll=roll)))
            names.append(creature.name)
        return f"{enemy.name}’s {attack.name}: {record.total} {record.damage_name}, waiting for {joined(names)}."


class SendRoll(Intent, Order):
    """Sends an attack or a spell from the roll log to one or more enemies or summoned allies.

    With `settle` it lands on enemies at once, as suggested, unless the house rules leave that to the GM.
    """

    type: Literal["send_roll"] = "send_roll"
    gm_only = False
    roll: Line
    targets: Targets = ()
    settle: bool = False

    def resolve(self, fight: MutableFight) -> str:
        roll = fight.surroundings.roll(self.roll)
        granted(roll.check_sender(fight.role))
        if not self.targets:
            raise Refused(NO_TARGET)
        working = granted(roll.spell_for_enemies(self))
        enemies = [fight.seen_enemy(target) for target in dict.fromkeys(self.targets)]
        if len(enemies) == 1 and not enemies[0].summoner:
            fight.encounter = fight.encounter.with_aim(roll.character, target=enemies[0].id)
        for enemy in enemies:
            if roll.id in enemy.struck_by:
                raise Refused(already_sent(enemy.name))
            marked = enemy.but(struck_by=(*enemy.struck_by, roll.id)[-ROLLS_REMEMBERED:])
            hit = hit_from(roll.record, roll.source, enemy.creature, fight.dice)
            _add_incoming(fight, marked, hit, working, roll.id)
        at_once = self.settle and fight.rules.enemy_hits == "at-once"
        told = [_land_at_once(fight, enemy.id, roll.id) for enemy in enemies if at_once and not enemy.summoner]
        waiting = [enemy.name for enemy in enemies if enemy.summoner or not at_once]
        return " ".join([*told, *([f"Sent to {joined(waiting)}."] if waiting else [])])


def _land_at_once(fight: MutableFight, enemy_id: str, roll_id: str) -> str:
    """Settles what a roll left on an enemy, and says no more of it than its sender may know."""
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
        _add_incoming(fight, enemy, self.as_a(Hit))
        return f"{self.text} is waiting for {enemy.name}."


class IncomingOrder(EnemyOrder):
    """An order that answers one hit or spell that waits on an enemy."""

    gm_only = False
    incoming: Line

    def take_incoming(self, fight: MutableFight) -> tuple[Enemy, Incoming]:
        """The enemy without that hit or spell, and the hit or spell itself."""
        enemy = fight.own_enemy(self.enemy)
        found = next((each for each in enemy.incoming if each.id == self.incoming), None)
        if found is None:
            raise Refused(ANSWERED)
        return enemy.but(incoming=tuple(each for each in enemy.incoming if each is not found)), found

    def taken(self, scene: Any) -> Any:
        """The released form of `take_incoming`, for the retired Scene."""
        return scene.run(self.take_incoming)


class Settle(Guard, Reaction, RollOptions, IncomingOrder):
    """Lands a hit or spell that waits on an enemy, which Soaks the damage and rolls against any Condition.

    `dodge` spends the Reaction only if the Soak leaves a loss.
    """

    type: Literal["settle"] = "settle"
    willing: bool = False

    def resolve(self, fight: MutableFight) -> str:
        enemy, incoming = self.take_incoming(fight)
        creature, told = enemy.creature, []
        granted(check_alive(creature))
        if incoming.hit:
            braced = granted(brace(creature, incoming.hit, self.as_a(Guard), fight.rules))
            blow = granted(braced.roll(fight.dice))
            if self.dodge and blow.loss:
                blow = granted(blow.dodged(creature, fight.dice, self.dodge_roll))
            for record in blow.records():
                fight.log_roll(enemy, record)
            creature = blow.landed_on(creature)
            told.append("It is immune." if blow.immune else f"{blow.damage} damage, {blow.soaked_with(0)} soaked.")
        if (working := incoming.working) and not creature.wounds.dead:
            resisted = False
            if working.contested and not self.willing:
                rolled = enemy.resisting(working.source, working.control, self, fight.dice, mental=working.mental)
                contest = granted(rolled)
                fight.log_roll(enemy, contest)
                resisted = bool(contest.attempt.succeeded)
                told.append(f"It rolled {contest.total} against {working.control}.")
            creature = working.landed_on(creature, resisted=resisted)
            told.append("It resists." if resisted else f"It takes {working.text}.")
        if incoming.roll:
            landing = Landing.between(incoming.roll, enemy.creature, creature)
            enemy = enemy.but(landings=(*enemy.landings, landing)[-LANDINGS_REMEMBERED:])
        fight.update_enemy(enemy, creature)
        return " ".join([*told, hp_sentence(creature)])


def usual_answer(enemy: Enemy, incoming: Incoming) -> Settle:
    """The suggested Settle: enough boxes for an average roll, and a contest unless the spell only helps."""
    working = incoming.working
    helps = working is not None and not working.binds and all(each.kind.boon for each in working.conditions)
    boxes = boxes_against(enemy.creature, incoming.hit) if incoming.hit else 0
    return Settle(enemy=enemy.id, incoming=incoming.id, boxes=boxes, willing=helps)


class SettleAll(Order):
    """Lands every hit and spell that waits on any enemy, each with its suggested answer."""

    type: Literal["settle_all"] = "settle_all"
    undoable = True

    def resolve(self, fight: MutableFight) -> str:
        struck = [enemy.id for enemy in fight.encounter.enemies if enemy.incoming]
        if not struck:
            raise Refused(ANSWERED)
        for enemy_id in struck:
            while (enemy := fight.own_enemy(enemy_id)).incoming and not enemy.wounds.dead:
                usual_answer(enemy, enemy.incoming[0]).resolve(fight)
            fight.update_enemy(enemy.but(incoming=()))
        return " ".join(hp_sentence(fight.own_enemy(enemy_id).creature) for enemy_id in struck)


class DismissIncoming(IncomingOrder):
    """Drops a hit or spell that waits on an enemy, with no effect."""

    type: Literal["dismiss"] = "dismiss"

    def resolve(self, fight: MutableFight) -> str:
        enemy, incoming = self.take_incoming(fight)
        fight.update_enemy(enemy)
        return f"Dismissed {incoming.text}."
