"""Keeps the old `party.encounters` modules working, on top of the rules and the writer that replaced them.

It defines Scene and the functions that took one. The orders and the board's classes are only imported.
"""

# ruff: noqa: F401

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from campaigns.models import Member, Roll
from characters.access import Seat
from characters.rolls import log_roll
from characters.writing import Outcome
from encounters import writing
from encounters.loading import LoadedFight
from encounters.models import Fight
from encounters.strip import mark_sheets
from play.roles import allowed
from rules.emberwatch.combat.board import Awaited, Board, Controls, EnemyLine, Fighter, FighterBody, HeroLine, PhaseLine
from rules.emberwatch.combat.consequences import InitiativeClosed
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.engine import ORDERS, AnyOrder, catch_up
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.moments import Moment
from rules.emberwatch.combat.orders import EnemyOrder, Order, initiative, phases
from rules.emberwatch.combat.orders.initiative import BEGUN, NOT_CALLED, CallInitiative, RollInitiative, SetInitiative
from rules.emberwatch.combat.orders.phases import (
    MOVED_ON,
    Begin,
    CloseScene,
    EndEncounter,
    EndPhase,
    FinishTurn,
    InRound,
    MarkUsed,
    NextRound,
    ReopenTurn,
)
from rules.emberwatch.combat.orders.roster import (
    AddEnemy,
    AfflictEnemy,
    BodilyOrder,
    EditEnemy,
    EnemyDefends,
    EnemyResists,
    HealEnemy,
    HurtEnemy,
    RelieveEnemy,
    RemoveEnemy,
    RestoreEnemy,
    RollPool,
    hp_sentence,
)
from rules.emberwatch.combat.orders.settling import DismissIncoming, IncomingOrder, Settle, SettleAll, usual_answer
from rules.emberwatch.combat.orders.strikes import NO_TARGET, ROLLS_REMEMBERED, HitEnemy, MakeAttack, SendRoll, Targets
from rules.emberwatch.combat.orders.undo import TakeBack
from rules.emberwatch.combat.roles import ABSENT, Forbidden
from rules.emberwatch.combat.sending import LoggedRoll
from rules.emberwatch.dice.records import Record
from rules.emberwatch.dice.roll_plans import Pairing
from rules.values import Answer, Refused

standing = hp_sentence


class Scene(LoadedFight):
    """A loaded fight that is changed in place. Sheets and the roll log are written at once."""

    @property
    def state(self) -> Encounter:
        return self.encounter

    @state.setter
    def state(self, encounter: Encounter) -> None:
        self.encounter = encounter

    @property
    def fight(self) -> Fight:
        return self.row

    def run(self, step: Callable[[MutableFight], Answer]) -> Answer:
        """Takes one step of the rules, and carries out its consequences."""
        fight = MutableFight(self.fight_state(), self.context())
        try:
            answer = step(fight)
        except Refused as refused:
            if isinstance(refused.refusals[0], Forbidden):
                allowed(refused.refusals[0])
            raise
        self.encounter = fight.encounter
        writing.carry_out(self, fight.consequences)
        return answer

    def sees(self, enemy: Enemy) -> bool:
        return self.role.sees(self.encounter, enemy)

    def runs(self, enemy: Enemy) -> bool:
        return self.role.runs(enemy)

    def seen_enemy(self, enemy_id: str) -> Enemy:
        return allowed(self.role.seen_enemy(self.encounter, enemy_id))

    def own_seat(self, character_id: str) -> Seat:
        self.run(lambda fight: fight.own_sheet(character_id))
        return self.seats[character_id]

    def own_name(self, fighter: str) -> str:
        return self.run(lambda fight: fight.own_name(fighter))

    def put(self, enemy: Enemy, creature: Creature | None = None) -> None:
        self.run(lambda fight: fight.update_enemy(enemy, creature))

    def log(self, enemy: Enemy, record: Record) -> Roll:
        hidden = self.encounter.hides_rolls_of(enemy)
        return log_roll(self.member.user, record, campaign=self.campaign, name=enemy.name, hidden=hidden)


class Result(NamedTuple):
    scene: Scene
    message: str
    undo: int | None


@transaction.atomic
def give(user: User, campaign_id: str, order: Order) -> Result:
    """Carry out an order in a campaign's fight, and store the result.

    It calls the order's `carry_out`, the only method that an order written for the released version defines.
    """
    scene = Scene(writing.locked_member(user, campaign_id))
    allowed(order.check_role(scene.role))
    before = scene.fight_state()
    message = order.carry_out(scene)
    scene.run(catch_up)
    previous, revision = before.encounter if order.undoable else None, before.revision + 1
    writing.store(scene, replace(before, encounter=scene.encounter, revision=revision, previous=previous))
    return Result(scene, message, revision if order.undoable and scene.member.is_gm else None)


def board_of(scene: Scene) -> Board:
    return scene.board()


def enemy_line(scene: Scene, enemy: Enemy) -> EnemyLine:
    return scene.enemy_line(enemy)


def called_pairing(scene: Scene) -> Pairing:
    return scene.run(initiative.called_pairing)


def stop_asking(scene: Scene) -> None:
    writing.carry_out(scene, [InitiativeClosed()])


def roll_for_groups(scene: Scene) -> None:
    scene.run(initiative.roll_for_groups)


def roll_for_hero(scene: Scene, seat: Seat) -> int:
    return scene.run(lambda fight: initiative.roll_for_hero(fight, seat.id))


def begin_turns(scene: Scene) -> None:
    scene.run(phases.begin_turns)


def end_for_table(gm: Member, moment: Moment) -> list[Outcome]:
    return writing.end_for_party(gm, moment).outcomes


def follow(scene: Scene) -> None:
    mark_sheets(scene.campaign, scene.encounter)


def source_of(roll: Roll) -> str:
    return LoggedRoll(roll.pk, roll.record, roll.name, roll.character_id, roll.hidden).source
