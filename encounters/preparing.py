"""A campaign's prepared encounters: keeping them, and bringing them into the fight."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.models import Member
from characters.locking import locked_gm
from common import limits
from common.events import publish
from encounters.forecasting import check_size
from encounters.loading import LoadedFight
from encounters.loot import leave_fight
from encounters.models import PreparedEncounter
from encounters.writing import give_order
from rules.emberwatch.combat.orders.roster import AddEnemy, RemoveEnemy
from rules.emberwatch.combat.prepared import Plan
from rules.emberwatch.combat.squads import Squad, roll_call
from rules.values import refuse

# The most enemies that one AddEnemy order adds.
AT_A_TIME = 20


def prepared_at(gm: Member, prepared_id: str) -> PreparedEncounter:
    return get_object_or_404(gm.campaign.prepared, pk=prepared_id)


def _store(gm: Member, row: PreparedEncounter, plan: Plan) -> PreparedEncounter:
    check_size(plan.enemies)
    row.data = plan.model_dump(mode="json")
    row.plan = Plan.model_validate(row.data)
    row.save()
    publish(gm.user.topic)
    return row


@transaction.atomic
def create(user: User, campaign_id: str, plan: Plan) -> PreparedEncounter:
    gm = locked_gm(user, campaign_id)
    limits.PREPARED.check(gm.campaign.prepared.count())
    return _store(gm, PreparedEncounter(campaign=gm.campaign), plan)


@transaction.atomic
def change(user: User, campaign_id: str, prepared_id: str, edit: Callable[[Plan], Plan]) -> PreparedEncounter:
    gm = locked_gm(user, campaign_id)
    row = prepared_at(gm, prepared_id)
    return _store(gm, row, edit(row.plan))


def duplicate(gm: Member, prepared_id: str) -> PreparedEncounter:
    plan = prepared_at(gm, prepared_id).plan
    return create(gm.user, gm.campaign_id, plan.but(name=f"{plan.name[:190]} (copy)"))


@transaction.atomic
def delete(user: User, campaign_id: str, prepared_id: str) -> Plan:
    row = prepared_at(locked_gm(user, campaign_id), prepared_id)
    row.delete()
    publish(user.topic)
    return row.plan


def _send_away_the_waiting(gm: Member) -> None:
    encounter = LoadedFight(gm).encounter
    if encounter.stage != "setup":
        refuse("fight_on", "The fight has begun, so these enemies can only join it.")
    for enemy in encounter.enemies:
        if not enemy.summoner:
            give_order(gm.user, gm.campaign_id, RemoveEnemy(enemy=enemy.id))
    leave_fight(gm.campaign, fought=False)


@transaction.atomic
def bring_in(user: User, campaign_id: str, squads: Sequence[Squad], *, instead: bool = False) -> str:
    """Add enemies to the campaign's fight, begun or not. With `instead`, they replace those of a fight not begun."""
    if not squads:
        refuse("no_enemies", "This encounter has no enemies yet.")
    if instead:
        _send_away_the_waiting(locked_gm(user, campaign_id))
    for squad in squads:
        for added in range(0, squad.count, AT_A_TIME):
            order = AddEnemy(block=squad.block, count=min(AT_A_TIME, squad.count - added), group=squad.group)
            give_order(user, campaign_id, order)
    return f"Added {roll_call(squads)}."


@transaction.atomic
def start(user: User, campaign_id: str, prepared_id: str, *, instead: bool = False) -> str:
    """Brings in a prepared encounter's enemies. Its loot reaches the stash when the fight ends."""
    row = prepared_at(locked_gm(user, campaign_id), prepared_id)
    message = bring_in(user, campaign_id, row.plan.enemies, instead=instead)
    row.in_fight = True
    row.save(update_fields=["in_fight"])
    return message
