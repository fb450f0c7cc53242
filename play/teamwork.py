"""Talents that a character uses on an ally: both sheets change, or neither."""

from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from characters import incoming, notices
from characters.access import Seat, seat_at
from characters.models import Prompt
from characters.writing import act, lock_campaign
from common.events import publish
from play.party import campaign_id_of, companion, companions
from rules.emberwatch.actions.talent_use import UseCounter
from rules.emberwatch.combat import teamwork
from rules.emberwatch.combat.conditions import Aspect
from rules.emberwatch.combat.hits import Hit
from rules.emberwatch.talents.talent import Talent
from rules.values import Line, Value, granted, refuse


class AllyUse(Value):
    # The ally's id.
    target: Line
    # For Take the Blow, the id of a hit that waits on them; if left out, the oldest.
    hit: Line = ""
    # For Rallying Cry, what an ally who is not Shaken is Inspired in.
    aspect: Aspect = "resolve"


class WaitingHit(NamedTuple):
    ally: Seat
    id: str
    hit: Hit


def aimed_talent(seat: Seat, key: str) -> Talent:
    return granted(teamwork.aimed_talent(seat.require_actor().state, key))


def hits_on_allies(seat: Seat) -> list[WaitingHit]:
    allies = {ally.id: ally for ally in companions(seat)}
    prompts = Prompt.objects.filter(kind=incoming.WAITING, character__in=allies).order_by("created")
    return [WaitingHit(allies[each.character_id], each.pk, Hit.model_validate(each.data)) for each in prompts]


@transaction.atomic
def use_on_ally(user: User, character_id: str, key: str, order: AllyUse) -> str:
    """Spend a use of a Talent on an ally, and say what came of it."""
    seat = seat_at(user, character_id)
    talent = aimed_talent(seat, key)
    lock_campaign(campaign_id_of(seat))
    ally, name = companion(seat, order.target), seat.state.name
    action = granted(teamwork.allys_action(talent, name, order.aspect))
    act(user, seat.id, UseCounter(talent=key))
    if action:
        told = act(user, ally.id, action).receipt.label
    else:
        told = f"{name} takes the blow: {_move_hit(seat, ally, order.hit).text}"
    notices.tell(ally.character, f"{told}.")
    publish(*ally.character.topics)
    return f"Used {talent.name} on {ally.state.name}." if action else f"{told}."


def _move_hit(seat: Seat, ally: Seat, prompt_id: str) -> Hit:
    found = next(
        (each for each in hits_on_allies(seat) if each.ally.id == ally.id and prompt_id in ("", each.id)), None
    )
    if not (found and Prompt.objects.filter(pk=found.id).delete()[0]):
        refuse("no_hit", f"That hit is not waiting on {ally.state.name}.")
    incoming.send_hit(seat.character, teamwork.taken_over(found.hit))
    return found.hit
