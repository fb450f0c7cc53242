"""One-tap attacks and casts, which roll and then send the result to the character's current target."""

from django.db import transaction

from campaigns.models import Roll
from characters.access import Seat
from characters.incoming import SPELL
from characters.writing import lock_campaign
from dice.roller import Roller, RollOrder
from encounters.strip import Strip, strip_for
from encounters.writing import give_order
from play.party import companions
from play.sending import Answer, Sending, answer_spell, send_roll, sent_spell_in
from rules.emberwatch.combat.aiming import Side, ally_aimed_at, foe_aimed_at, side_of
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.orders.strikes import SendRoll
from spells import casting


def party_of(seat: Seat) -> dict[str, Creature]:
    """Return the party's Creatures by character id, with this character's first."""
    return {each.id: each.sheet.creature for each in (seat, *companions(seat))}


def _locked_fight(seat: Seat) -> Strip | None:
    if seat.require_actor().campaign is None:
        return None
    lock_campaign(seat.character.campaign_id or "")
    return strip_for(seat)


def _help(seat: Seat, roll: Roll, target: str) -> None:
    """Send a helpful spell. Its own caster need not accept it, unless it leaves them a choice."""
    send_roll(seat.user, roll.pk, Sending(targets=(target,)))
    own = seat.character.prompts.filter(kind=SPELL, data__working__roll=roll.pk).first() if target == seat.id else None
    if own and not sent_spell_in(own).offers_resistance:
        answer_spell(seat.user, seat.id, own.pk, Answer())


def _land(seat: Seat, strip: Strip | None, roll: Roll, side: Side | None) -> Roll:
    if side == "self":
        _help(seat, roll, seat.id)
    elif strip and side == "ally":
        _help(seat, roll, ally_aimed_at(strip.state, seat.id, party_of(seat)))
    elif strip and side == "foe" and (foe := foe_aimed_at(strip.state, seat.id)):
        give_order(seat.user, roll.campaign_id or "", SendRoll(roll=roll.pk, targets=(foe.id,), settle=True))
    return roll


@transaction.atomic
def roll_at_target(seat: Seat, order: RollOrder) -> Roll:
    """Roll for a character. In a fight, an attack goes on to the enemy that they aim at."""
    strip = _locked_fight(seat) if order.kind == "attack" else None
    return _land(seat, strip, Roller.for_character(seat).roll(order), "foe")


@transaction.atomic
def cast_at_target(seat: Seat, order: casting.CastOrder) -> Roll:
    """Cast a spell. In a fight, one that harms goes on to the enemy aimed at, and one that heals to the ally."""
    strip = _locked_fight(seat)
    return _land(seat, strip, casting.cast(seat, order), side_of(order, order))
