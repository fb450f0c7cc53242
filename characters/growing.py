"""A character's growth since the latest award: whether a shift is due, and what has changed."""

from typing import NamedTuple

from django.db.models import QuerySet

from characters.access import Seat
from characters.past import seat_after
from common.queries import prepared
from ledger.history import undone
from ledger.models import LedgerEntry
from rules.emberwatch.growth.comparison import growth_between
from rules.emberwatch.growth.differences import Difference

AWARD = "award"


class Growth(NamedTuple):
    # The labels of the awards that it counts from, oldest first. With none, it counts from the first line.
    awards: list[str]
    differences: list[Difference]


def may_shift(seat: Seat) -> bool:
    return seat.is_owner and (seat.campaign is None or seat.state.shifts_left > 0)


@prepared
def _latest_step(ledger_id: int) -> "QuerySet[LedgerEntry, str]":
    lines = LedgerEntry.objects.filter(ledger=ledger_id, kind__in=(AWARD, "shift", "purchase"))
    return lines.order_by("-number").values_list("kind", flat=True)[:1]


def shift_is_due(seat: Seat) -> bool:
    """Whether to offer a shift: one is allowed, and the player has neither shifted nor spent since the last award."""
    return may_shift(seat) and _latest_step(seat.ledger.pk) == [AWARD]


def since_award(seat: Seat) -> Growth:
    """Compare the sheet with how it stood before the latest award, or the latest run of them with nothing between."""
    lines = seat.ledger.entries.filter(kind__in=(AWARD, "pick", "shift", "purchase"))
    taken_back, awards, first = undone(seat.ledger), [], 2
    for number, kind, label in lines.order_by("-number").values_list("number", "kind", "label"):
        if number in taken_back:
            continue
        if kind == AWARD:
            awards.append(label)
            first = number
        elif awards:
            break
    return Growth(awards[::-1], growth_between(seat_after(seat, first - 1).sheet, seat.sheet))
