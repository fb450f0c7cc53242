"""Answering a hit or a spell that waits on an enemy: Soaking and resisting it, or dismissing it."""

from typing import Any, Literal

from rules.emberwatch.actions.talent_effects import FellFoe
from rules.emberwatch.combat.consequences import RollAmended
from rules.emberwatch.combat.enemies import Enemy, Incoming, RollOptions
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.hits import Guard, Reaction, check_alive
from rules.emberwatch.combat.landings import LANDINGS_REMEMBERED, Landing
from rules.emberwatch.combat.orders import EnemyOrder, Order
from rules.emberwatch.combat.orders.roster import hp_sentence
from rules.emberwatch.combat.sending import roll_of
from rules.emberwatch.combat.soaking import boxes_against, prepare_soak
from rules.emberwatch.talents.uses import tokens_for
from rules.values import ANSWERED, Line, Refused, granted


class IncomingOrder(EnemyOrder):
    """An order that answers one hit or spell that waits on an enemy."""

    gm_only = False
    incoming: Line

    def take_incoming(self, fight: MutableFight) -> tuple[Enemy, Incoming]:
        """Find the waiting hit or spell. Return the enemy with it removed, and the hit or spell itself."""
        enemy = fight.own_enemy(self.enemy)
        found = next((each for each in enemy.incoming if each.id == self.incoming), None)
        if found is None:
            raise Refused(ANSWERED)
        return enemy.but(incoming=tuple(each for each in enemy.incoming if each is not found)), found

    def taken(self, scene: Any) -> Any:
        """Run `take_incoming` on a Scene. Kept for callers of that retired class."""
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
            prepared = granted(prepare_soak(creature, incoming.hit, self.as_a(Guard), fight.rules))
            blow = granted(prepared.roll(fight.dice))
            if self.dodge and blow.loss:
                blow = granted(
                    blow.dodged(creature, fight.dice, self.dodge_roll, anyway=self.anyway and fight.role.is_gm)
                )
            for record in blow.records():
                fight.log_roll(enemy, record)
            creature = blow.landed_on(creature)
            told.append("It is immune." if blow.immune else f"{blow.damage} damage, {blow.soaked_with(0)} soaked.")
        if (sent := incoming.working) and not creature.wounds.dead:
            resisted = False
            if sent.contested and not self.willing:
                rolled = enemy.resisting(sent.source, sent.control, self, fight.dice, mental=sent.mental)
                contest = granted(rolled)
                fight.log_roll(enemy, contest)
                resisted = bool(contest.attempt.succeeded)
                told.append(f"It rolled {contest.total} against {sent.control}.")
            lifted = sent.lifting(creature)
            creature = sent.landed_on(creature, resisted=resisted)
            told.append("It resists." if resisted else f"It takes {sent.text}.")
            told += [f"{lifted}."] * bool(lifted)
        if incoming.roll:
            landing = Landing.between(incoming.roll, enemy.creature, creature)
            enemy = enemy.but(landings=(*enemy.landings, landing)[-LANDINGS_REMEMBERED:])
        fight.update_enemy(enemy, creature)
        if enemy.up and creature.status != "up" and not enemy.summoner:
            _credit_the_striker(fight, incoming.roll, enemy.id)
        return " ".join([*told, hp_sentence(creature)])


def _credit_the_striker(fight: MutableFight, roll: str, enemy_id: str) -> None:
    """Gives whoever made this roll the tokens that their Talents gain from felling a foe."""
    gainers = [key for key, sheet in fight.party.items() if any(tokens_for(sheet.character, "felling"))]
    if gainers and roll and fight.surroundings.is_logged(roll):
        striker = fight.surroundings.roll(roll).character
        if striker and striker in gainers:
            fight.act(striker, FellFoe(enemy=enemy_id))


def usual_answer(enemy: Enemy, incoming: Incoming) -> Settle:
    """Build the suggested Settle order: enough boxes for an average roll, and a contest if the spell is hostile."""
    sent = incoming.working
    helps = sent is not None and not sent.hostile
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
    """Drops a hit or spell that waits on an enemy, with no effect. Its roll can then be sent elsewhere."""

    type: Literal["dismiss"] = "dismiss"

    def resolve(self, fight: MutableFight) -> str:
        enemy, incoming = self.take_incoming(fight)
        stamp = next((each.roll for each in (incoming.hit, incoming.working) if each), "")
        enemy = enemy.but(struck_by=tuple(each for each in enemy.struck_by if each != stamp))
        fight.update_enemy(enemy)
        if stamp and fight.surroundings.is_logged(roll_of(stamp)):
            roll = fight.surroundings.roll(roll_of(stamp))
            if not roll.is_among(enemy.struck_by):
                still = tuple(each for each in roll.record.sent_to if each != enemy.id)
                fight.cause(RollAmended(roll.id, roll.record.but(sent_to=still)))
        return f"Dismissed {incoming.text}."
