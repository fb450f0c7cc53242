"""Sending a logged spell or attack to members of the party, and answering a spell that was sent."""

from typing import Annotated

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from pydantic import Field

from accounts.models import User
from campaigns.access import member_of
from campaigns.models import Roll
from characters import prompts
from characters.access import Seat, seat_at
from characters.models import Prompt
from characters.rolls import roll_seen_by
from characters.writing import Outcome, act, lock_campaign
from common.randomness import system_dice
from ledger.history import undone
from play.hits import actor_seat, send_hit
from play.party import active_seats
from play.roles import allowed, role_of
from rules.emberwatch.actions.conditions import ReceiveSpell
from rules.emberwatch.combat.hits import hit_from
from rules.emberwatch.combat.resisting import Resistance
from rules.emberwatch.combat.sending import LoggedRoll, already_sent
from rules.emberwatch.definitions import DamageTypeKey
from rules.emberwatch.magic.spell_effects import Intent, SentSpell
from rules.values import Line, Refusal, Refused, Value, granted

SPELL = "spell"


class Sending(Intent):
    targets: Annotated[tuple[Line, ...], Field(max_length=100)] = ()


class Answer(Value):
    """A target's answer to a spell. With no `resistance` the target is willing."""

    resistance: Resistance | None = None
    # In place of the one that the caster named, if Vigor raises a Resistance.
    damage_type: DamageTypeKey | None = None


def reach_of(user: User, roll: Roll) -> list[Seat]:
    """List the characters to whom this user may send the roll. Outside a campaign there is only the caster."""
    if roll.campaign_id is None:
        return [seat_at(user, roll.character_id or "").require_actor()]
    member = member_of(user, roll.campaign_id)
    seats = active_seats(member)
    allowed(as_logged(roll, user).check_sender(role_of(member, seats)))
    return seats


@transaction.atomic
def send_roll(user: User, roll_id: str, sending: Sending) -> list[Seat]:
    roll = roll_seen_by(user, roll_id)
    if roll.campaign_id:
        lock_campaign(roll.campaign_id)
    elif roll.character_id:
        actor_seat(user, roll.character_id)
    targets = [seat for seat in reach_of(user, roll) if seat.id in sending.targets]
    if not sending.targets:
        raise Refused(Refusal("no_target", "Choose at least one character to send it to."))
    if len(targets) < len(set(sending.targets)):
        raise Http404
    logged, in_campaign = as_logged(roll, user), roll.campaign_id is not None
    hurts = logged.hurts_characters(in_campaign=in_campaign)
    working = granted(logged.spell_for_characters(sending, in_campaign=in_campaign))
    for seat in targets:
        if _has_had(seat, roll):
            raise Refused(already_sent(seat.state.name))
        if hurts and (hit := hit_from(logged.record, logged.source, seat.sheet.creature, system_dice)):
            send_hit(seat.character, hit.but(roll=roll.pk))
        if working:
            _offer(seat, working.but(roll=roll.pk))
    return targets


def as_logged(roll: Roll, user: User) -> LoggedRoll:
    """The roll as the rules take it, for this user to send."""
    return LoggedRoll(roll.pk, roll.record, roll.name, roll.character_id, roll.hidden, own=roll.user_id == user.pk)


def _has_had(seat: Seat, roll: Roll) -> bool:
    """Whether this roll already waits on the sheet or has landed there.

    One that was dismissed or undone may be sent again.
    """
    waiting = Q(data__roll=roll.pk) | Q(data__hit__roll=roll.pk) | Q(data__working__roll=roll.pk)
    if seat.character.prompts.filter(waiting).exists():
        return True
    landed = Q(change__blow__hit__roll=roll.pk) | Q(change__working__roll=roll.pk)
    lines = set(seat.ledger.entries.filter(landed, created__gte=roll.created).values_list("number", flat=True))
    return bool(lines and lines - undone(seat.ledger))


def _offer(seat: Seat, working: SentSpell) -> None:
    data = {"text": working.text, "contested": working.contested, "choice": working.offers_resistance}
    prompt = prompts.send(seat.character, SPELL, data | {"working": working.model_dump(mode="json")})
    if seat.campaign is None:
        answer_spell(seat.user, seat.id, prompt.pk, Answer())


def working_in(prompt: Prompt) -> SentSpell:
    return SentSpell.model_validate(prompt.data["working"])


@transaction.atomic
def answer_spell(user: User, character_id: str, prompt_id: str, answer: Answer) -> Outcome:
    working = working_in(prompts.take(actor_seat(user, character_id), prompt_id, SPELL))
    if answer.damage_type:
        working = working.warding(answer.damage_type)
    return act(user, character_id, ReceiveSpell(working=working, resistance=answer.resistance))
