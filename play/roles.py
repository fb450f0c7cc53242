"""Builds a member's Role for the combat rules, and turns their permission refusals into a 403."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied

from campaigns.models import Member
from characters.access import Seat
from rules.emberwatch.combat.roles import Forbidden, Role
from rules.values import Answer, Refusal, granted


def role_of(member: Member, party: Iterable[Seat]) -> Role:
    own = frozenset(seat.id for seat in party if seat.is_owner)
    return Role(member.is_gm, own, member.campaign.share_sheets)


def allowed(answer: Answer | Refusal) -> Answer:
    """Return the answer, or raise its refusal: PermissionDenied if it is `Forbidden`, and otherwise Refused."""
    if isinstance(answer, Forbidden):
        raise PermissionDenied(answer.message)
    return granted(answer)
