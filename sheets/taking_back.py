"""Taking a roll back. It stays in the log, struck through, and what it did is undone."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from accounts.models import User
from campaigns.models import Member, Roll
from characters.access import Seat
from characters.models import Prompt
from characters.rolls import is_followed, roll_seen_by, strike_through
from characters.writing import act, locked_seat
from common.events import publish
from dice.calls import ask
from encounters.models import Fight
from encounters.writing import give_order, locked_member
from ledger.history import undone
from ledger.models import LedgerEntry
from play.roles import allowed
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.orders.recall import RecallRoll
from rules.emberwatch.dice.taking_back import check_taking_back
from rules.engine import Undo
from rules.values import Refusal, Refused


def is_offered(roll: Roll, user: User, *, as_gm: bool) -> bool:
    """Whether to show this user the button that takes a roll back. `take_back` checks more."""
    # Initiative in a campaign is rolled for a fight, and the call for it is gone once the fight begins.
    is_fight_roll = roll.campaign_id is not None
    refusal = check_taking_back(roll.record, as_gm=as_gm, by_character=bool(roll.character_id), in_fight=is_fight_roll)
    return refusal is None and (as_gm or roll.user_id == user.pk)


@transaction.atomic
def take_back(user: User, roll_id: str) -> Roll:
    """Take a roll back, as its roller or the GM. All that it did is undone, or nothing is."""
    roll = roll_seen_by(user, roll_id)
    member = locked_member(user, roll.campaign_id) if roll.campaign_id else None
    seat = locked_seat(user, roll.character_id) if roll.character_id else None
    roll.refresh_from_db()
    as_gm = member.is_gm if member else True
    if not (as_gm or roll.user_id == user.pk):
        raise PermissionDenied("Only whoever rolled it and the GM can take a roll back.")
    if seat and not (seat.may_act and seat.character.campaign_id == roll.campaign_id):
        raise PermissionDenied(f"{roll.name} is no longer where that roll was made, so it stands.")
    fight = Fight.objects.filter(campaign=roll.campaign_id).first() if member else None
    encounter = Encounter.model_validate(fight.data) if fight else Encounter()
    allowed(
        check_taking_back(roll.record, as_gm=as_gm, by_character=seat is not None, in_fight=encounter.stage != "setup")
    )
    if is_followed(roll):
        raise Refused(Refusal("followed", "Another roll follows from that one. Take the later one back first."))

    struck = [each.struck_by for each in encounter.enemies] + [each.struck_by for each in encounter.objects]
    struck += [(zone.dispelled_by,) for each in encounter.enemies for zone in each.zones]
    if member and any(stamp.startswith(roll.pk) for stamps in struck for stamp in stamps):
        give_order(user, member.campaign_id, RecallRoll(roll=roll.pk))
    if seat:
        _lift_from_sheets(user, roll, member)
        _refund(seat, roll)
        if roll.call:
            ask(seat.character, roll.call)
    return strike_through(roll)


def _lift_from_sheets(user: User, roll: Roll, member: Member | None) -> None:
    """Undo the roll's hits and spells where they have landed, and remove those that wait."""
    ours = {"character__campaign": member.campaign_id} if member else {"character": roll.character_id}
    landed = Q(change__blow__hit__roll__startswith=roll.pk) | Q(change__working__roll__startswith=roll.pk)
    lines = LedgerEntry.objects.filter(landed, ledger__character__deleted=None, created__gte=roll.created)
    for line in lines.filter(**{f"ledger__{path}": value for path, value in ours.items()}).order_by("-created"):
        if line.number not in undone(line.ledger):
            character = line.ledger.character
            if character.owner_id != user.pk and not (member and member.is_gm):
                raise PermissionDenied(f"It has landed on {character.name}, so only the GM can take it back.")
            act(user, character.pk, Undo(entry=line.number))
    sent = [Q((f"{path}__roll__startswith", roll.pk)) for path in ("data", "data__hit", "data__working")]
    for prompt in Prompt.objects.filter(sent[0] | sent[1] | sent[2], **ours).select_related("character"):
        prompt.delete()
        publish(*prompt.character.topics)


def _refund(seat: Seat, roll: Roll) -> None:
    """Undo the roller's own ledger lines: the roll's outcome, and whatever it used up or left behind."""
    lines = {*roll.record.spent, roll.record.entry or 0} - {0}
    if standing := sorted(lines - undone(seat.ledger), reverse=True) if lines else None:
        act(seat.user, seat.id, *(Undo(entry=number, cascade=number != roll.record.entry) for number in standing))
