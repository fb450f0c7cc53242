"""The one way to change a stored fight: lock > load > ask the rules > carry out the consequences > store > publish."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns.access import member_of
from campaigns.models import Member
from characters.incoming import send_hit, send_spell
from characters.models import Character
from characters.rolls import amend, log_roll
from characters.writing import Outcome, act, lock_campaign
from common.events import publish
from dice.calls import CallOrder, ask_everyone, close_call, prompts_for
from encounters.loading import LoadedFight
from encounters.loot import leave_fight
from encounters.models import Fight
from encounters.strip import mark_sheets
from encounters.withdrawing import withdraw_attack, withdraw_tokens
from ledger.writer import lock
from play.party import pass_for_party
from play.roles import allowed
from rules.emberwatch.combat import consequences
from rules.emberwatch.combat.engine import decide
from rules.emberwatch.combat.fight import FightState
from rules.emberwatch.combat.moments import MOMENT_NAMES, Moment
from rules.emberwatch.combat.orders import Order
from rules.emberwatch.combat.orders.phases import CloseScene, EndEncounter
from rules.words import counted


class OrderReceipt(NamedTuple):
    # The fight after the order.
    fight: LoadedFight
    message: str
    # The revision to name in a TakeBack, if this member may undo the order.
    undo: int | None


class Ended(NamedTuple):
    # One for each sheet that it changed.
    outcomes: list[Outcome]
    message: str


@transaction.atomic
def give_order(user: User, campaign_id: str, order: Order) -> OrderReceipt:
    """Gives an order as this user. All of it happens, or none."""
    loaded = LoadedFight(locked_member(user, campaign_id))
    fought = isinstance(order, EndEncounter) and loaded.encounter.stage == "running"
    decision = allowed(decide(loaded.fight_state(), order, loaded.context()))
    carry_out(loaded, decision.consequences)
    store(loaded, decision.state)
    is_empty = loaded.encounter.stage == "setup" and not loaded.encounter.enemies
    news = leave_fight(loaded.campaign, fought=fought) if is_empty else []
    return OrderReceipt(loaded, " ".join([decision.message, *news]), decision.undo)


@transaction.atomic
def end_for_party(gm: Member, moment: Moment) -> Ended:
    """Ends the fight or the scene for the whole party, and for the encounter too if one has been called."""
    outcomes, message = pass_for_party(gm, moment), f"{MOMENT_NAMES[moment]}."
    if Fight.objects.filter(campaign=gm.campaign, data__stage__in=("initiative", "running")).exists():
        message = give_order(gm.user, gm.campaign_id, EndEncounter() if moment == "fight_end" else CloseScene()).message
    return Ended(outcomes, f"{message} It changed {counted(len(outcomes), 'sheet')}." if outcomes else message)


def locked_member(user: User, campaign_id: str) -> Member:
    """Locks the campaign and its characters, so that no sheet changes between the rules' decision and its writing."""
    lock_campaign(campaign_id)
    member = member_of(user, campaign_id)
    lock(Character.objects.filter(campaign=campaign_id))
    return member


def carry_out(loaded: LoadedFight, caused: Iterable[consequences.Consequence]) -> None:
    """Writes what an order caused to the ledgers, the roll log and the players' prompts."""
    member, row, seats = loaded.member, loaded.row, loaded.seats
    for consequence in caused:
        match consequence:
            case consequences.CharacterActed(character, action):
                seats[character] = act(member.user, character, action).seat
            case consequences.HitSent(character, hit):
                send_hit(seats[character].character, hit)
            case consequences.SpellSent(character, spell):
                send_spell(seats[character].character, spell)
            case consequences.CharacterRolled(character, record, roll_id):
                log_roll(member.user, record, character=seats[character].character, roll_id=roll_id)
            case consequences.RollAmended(roll_id, record):
                amend(loaded.campaign.rolls.get(pk=roll_id), record)
            case consequences.EnemyRolled(name, record, hidden, roll_id):
                log_roll(member.user, record, campaign=loaded.campaign, name=name, hidden=hidden, roll_id=roll_id)
            case consequences.AttackWithdrawn(roll_id):
                withdraw_attack(loaded, roll_id)
            case consequences.FallWithdrawn(enemy_id):
                withdraw_tokens(loaded, enemy_id)
            case consequences.InitiativeCalled(request):
                row.call = ask_everyone(member, CallOrder(**dict(request)))
                row.round_began = row.last_round_began = timezone.now()
            case consequences.InitiativeGiven(character, rolled):
                if rolled:
                    log_roll(member.user, rolled, character=seats[character].character, call=row.call)
                if row.call:
                    prompts_for(row.call).filter(character=character).delete()
            case consequences.InitiativeClosed():
                if row.call_id:
                    close_call(member, row.call_id)
                    row.call = None
            case consequences.RoundBegan():
                row.last_round_began, row.round_began = row.round_began, timezone.now()
            case _:
                assert_never(consequence)


def store(loaded: LoadedFight, state: FightState) -> None:
    """Saves the encounter, and tells the open pages."""
    row, loaded.encounter = loaded.row, state.encounter
    mark_sheets(loaded.campaign, state.encounter)
    row.data, row.revision = state.encounter.model_dump(mode="json"), state.revision
    row.previous = state.previous.model_dump(mode="json") if state.previous else None
    row.save()
    publish(loaded.campaign.topic)
