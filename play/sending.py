"""Sending a logged spell or attack to members of the party, and answering a spell that was sent."""

from collections.abc import Iterable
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
from characters.incoming import SPELL, send_hit, send_spell
from characters.models import Prompt
from characters.rolls import amend, roll_seen_by
from characters.writing import Outcome, act, lock_campaign
from common.randomness import system_dice
from ledger.history import undone
from ledger.models import LedgerEntry
from play.hits import actor_seat
from play.party import active_seats
from play.roles import allowed, role_of
from rules.emberwatch.actions.conditions import ReceiveSpell
from rules.emberwatch.actions.spells import SPELL_ENDED
from rules.emberwatch.anyway import Anyway
from rules.emberwatch.combat.hits import hit_from
from rules.emberwatch.combat.resisting import Resistance
from rules.emberwatch.combat.sending import LoggedRoll, already_sent, dispelling
from rules.emberwatch.combat.targets import check_targets, most_targets
from rules.emberwatch.definitions import DamageTypeKey
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.lasting import find_lasting
from rules.emberwatch.magic.spell_effects import SentSpell
from rules.values import Line, Refusal, Refused, Value, granted


class Sending(Intent, Anyway):
    targets: Annotated[tuple[Line, ...], Field(max_length=100)] = ()
    # For a Dispel: the party's lasting spells that it is aimed at, each by the id of its roll.
    spells: Annotated[tuple[Line, ...], Field(max_length=100)] = ()


class Answer(Value):
    """A target's answer to a spell. With no `resistance` the target is willing."""

    resistance: Resistance | None = None
    # If Vigor raises a Resistance: its damage type, in place of the one that the caster named.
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
    # Another send may have fixed its choices while this one waited for the lock.
    roll = roll_seen_by(user, roll_id)
    party = reach_of(user, roll)
    targets = [seat for seat in party if seat.id in sending.targets]
    if not (sending.targets or sending.spells):
        raise Refused(Refusal("no_target", "Choose at least one character to send it to."))
    if len(targets) < len(set(sending.targets)):
        raise Http404
    logged, in_campaign = granted(as_logged(roll, user).with_choices(sending, hostile=False)), bool(roll.campaign_id)
    hurts = logged.hurts_characters(in_campaign=in_campaign)
    sent = granted(logged.spell_for_characters(sending, in_campaign=in_campaign))
    caster = next((seat.state for seat in party if seat.id == roll.character_id), None)
    aimed = [*sending.targets, *sending.spells]
    earlier = (*logged.record.sent_to, *characters_reached(roll, party))
    refusal = logged.check_lasting(caster) or check_targets(logged.record, roll.character_id, aimed, earlier)
    granted(sending.unless_waived(refusal, may_waive=any(seat.as_gm for seat in party)))
    stamp = logged.stamp(caster)
    for seat in targets:
        if _has_had(seat, roll, stamp):
            raise Refused(already_sent(seat.state.name))
        if hurts and (hit := hit_from(logged.record, logged.source, seat.sheet.creature, system_dice)):
            send_hit(seat.character, hit.but(roll=stamp))
        if sent:
            _offer(seat, sent.but(roll=stamp))
    dispelled = [_dispel(party, sent, spell) for spell in dict.fromkeys(sending.spells)]
    if (record := logged.record_after(sending.spells)) != roll.record:
        amend(roll, record)
    if roll.character_id and (spent := logged.triggering(caster)):
        act(user, roll.character_id, spent)
    return list({seat.id: seat for seat in (*targets, *dispelled)}.values())


def _dispel(party: Iterable[Seat], sent: SentSpell | None, spell: str) -> Seat:
    """End one of the party's lasting spells, and return its caster's seat."""
    dispel = granted(dispelling(sent, spell))
    keeper = granted(next((seat for seat in party if find_lasting(seat.state.lasting, spell)), SPELL_ENDED))
    return act(keeper.user, keeper.id, dispel).seat


def characters_reached(roll: Roll, party: Iterable[Seat]) -> tuple[str, ...]:
    """The ids of the characters that a roll has reached in any round, where its targets are limited."""
    if most_targets(roll.record) is None:
        return ()
    seats = {seat.id: seat for seat in party}
    stamped = (f"{path}__roll__startswith" for path in ("data", "data__hit", "data__working"))
    waiting = Prompt.objects.filter(Q(*((path, roll.pk) for path in stamped), _connector=Q.OR), character__in=seats)
    landed = Q(change__blow__hit__roll__startswith=roll.pk) | Q(change__working__roll__startswith=roll.pk)
    by_ledger = {seat.ledger.pk: seat for seat in seats.values()}
    lines = LedgerEntry.objects.filter(landed, ledger__in=by_ledger, created__gte=roll.created)
    taken = ((by_ledger[ledger], number) for ledger, number in lines.values_list("ledger", "number"))
    standing = {seat.id for seat, number in taken if number not in undone(seat.ledger)}
    return tuple(standing.union(waiting.values_list("character", flat=True)))


def as_logged(roll: Roll, user: User) -> LoggedRoll:
    """Convert a stored Roll to the rules' LoggedRoll, noting whether this user rolled it."""
    return LoggedRoll(roll.pk, roll.record, roll.name, roll.character_id, roll.hidden, own=roll.user_id == user.pk)


def _has_had(seat: Seat, roll: Roll, stamp: str) -> bool:
    """Whether this roll, with this round's stamp, already waits on the sheet or has landed there.

    One that was dismissed or undone may be sent again.
    """
    waiting = Q(data__roll=stamp) | Q(data__hit__roll=stamp) | Q(data__working__roll=stamp)
    if seat.character.prompts.filter(waiting).exists():
        return True
    landed = Q(change__blow__hit__roll=stamp) | Q(change__working__roll=stamp)
    lines = set(seat.ledger.entries.filter(landed, created__gte=roll.created).values_list("number", flat=True))
    return bool(lines and lines - undone(seat.ledger))


def _offer(seat: Seat, sent: SentSpell) -> None:
    prompt = send_spell(seat.character, sent)
    if seat.campaign is None:
        answer_spell(seat.user, seat.id, prompt.pk, Answer())


def sent_spell_in(prompt: Prompt) -> SentSpell:
    return SentSpell.model_validate(prompt.data["working"])


@transaction.atomic
def answer_spell(user: User, character_id: str, prompt_id: str, answer: Answer) -> Outcome:
    sent = sent_spell_in(prompts.take(actor_seat(user, character_id), prompt_id, SPELL))
    if answer.damage_type:
        sent = sent.warding(answer.damage_type)
    return act(user, character_id, ReceiveSpell(working=sent, resistance=answer.resistance))
