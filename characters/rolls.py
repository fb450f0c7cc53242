"""The roll log: every roll that is kept goes through `log_roll`, and is read through `visible_rolls`."""

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import Http404

from accounts.models import User
from campaigns.discord import announce
from campaigns.models import Campaign, Member, Roll, RollCall
from characters.models import Character
from common import limits
from common.events import publish
from common.ids import new_id
from common.queries import prepared
from rules.emberwatch.dice.records import Record
from rules.values import Refusal, Refused


def log_roll(
    user: User,
    record: Record,
    *,
    character: Character | None = None,
    campaign: Campaign | None = None,
    name: str = "",
    hidden: bool = False,
    follows: Roll | None = None,
    call: RollCall | None = None,
    roll_id: str = "",
) -> Roll:
    """Log a roll for a character, or under any `name` in a campaign.

    The caller has checked that the user may roll for it.
    """
    roll = Roll(
        pk=roll_id or new_id(),
        campaign=character.campaign if character else campaign,
        character=character,
        user=user,
        name=name or (character.name if character else str(user)),
        # A roll's record repeats the roll that it follows, so it is hidden if that one is.
        hidden=hidden or any(earlier.hidden for earlier in (follows, call) if earlier),
        data=record.model_dump(mode="json", exclude_defaults=True),
        follows=follows,
        call=call,
    )
    try:
        with transaction.atomic():
            roll.save(force_insert=True)
            _forget_oldest(roll)
    except IntegrityError:
        raise Refused(Refusal("already_rolled", "That roll has been made already. It is in the roll log.")) from None
    _tell(roll)
    return roll


def amend(roll: Roll, record: Record) -> None:
    """Update a logged roll's record with later facts, such as whom it was sent to. Its dice are never changed."""
    roll.data, roll.record = record.model_dump(mode="json", exclude_defaults=True), record
    roll.save(update_fields=["data"])
    publish(*roll.topics, kind="roll")


def _forget_oldest(latest: Roll) -> None:
    log = Roll.objects.filter(campaign=latest.campaign)
    if latest.campaign is None:
        log = log.filter(character=latest.character)
    if surplus := list(log.values_list("pk", flat=True)[limits.ROLLS.most :]):
        Roll.objects.filter(pk__in=surplus).delete()


def _tell(roll: Roll) -> None:
    publish(*roll.topics, kind="roll", about="roll")
    if not roll.hidden:
        announce(roll.campaign, "rolls", roll.name, roll.record.summary)


def visible_rolls(user: User) -> QuerySet[Roll]:
    """Return the rolls that the user may see, newest first.

    A hidden roll is seen by whoever rolled it and by the GM.
    """
    return _visible_to(user.pk)


def _visible_to(user_id: int) -> QuerySet[Roll]:
    seats = Member.objects.filter(user=user_id).values("campaign")
    return Roll.objects.filter(
        Q(user=user_id) | Q(hidden=False, campaign__in=seats) | Q(campaign__in=seats.filter(is_gm=True))
    )


@prepared
def _visible_roll(user_id: int, roll_id: str) -> QuerySet[Roll]:
    return _visible_to(user_id).filter(pk=roll_id).select_related("campaign")


def find_roll(user: User, roll_id: str) -> Roll | None:
    return next(iter(_visible_roll(user.pk, roll_id or "")), None)


def roll_seen_by(user: User, roll_id: str) -> Roll:
    if roll := find_roll(user, roll_id):
        return roll
    raise Http404


@prepared
def _following(roll_id: str) -> "QuerySet[Roll, tuple[str]]":
    return Roll.objects.filter(follows=roll_id).order_by().values_list("pk")


def is_followed(roll: Roll) -> bool:
    return bool(_following(roll.pk))


def reveal(user: User, roll_id: str) -> Roll:
    """Show a hidden roll to the party. Any current member who can see it may do so."""
    roll = roll_seen_by(user, roll_id)
    if roll.campaign and not roll.campaign.members.filter(user=user).exists():
        raise PermissionDenied("You have left that campaign, so its log is not yours to change.")
    if Roll.objects.filter(pk=roll.pk, hidden=True).update(hidden=False):
        roll.hidden = False
        _tell(roll)
    return roll


def strike_through(roll: Roll) -> Roll:
    """Mark a roll as taken back. The roll that it followed and the call that it answered are open again."""
    roll.data, roll.follows, roll.call = roll.data | {"taken_back": True}, None, None
    roll.record = roll.record.but(taken_back=True)
    roll.save(update_fields=["data", "follows", "call"])
    publish(*roll.topics)
    if not roll.hidden:
        announce(roll.campaign, "rolls", roll.name, f"Taken back: {roll.record.summary}")
    return roll
