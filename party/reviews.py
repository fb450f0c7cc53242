"""The GM's review of a party: what has changed, and who has fallen behind."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import Http404

from accounts.models import User
from campaigns.access import gm_of
from campaigns.models import Campaign
from characters.access import Seat, seat_at
from characters.locking import locked_gm, locked_party
from characters.writing import Outcome, act
from common.events import publish
from common.queries import prepared
from ledger.models import UNDO, LedgerEntry
from rules.emberwatch.actions.sessions import CatchUp
from rules.emberwatch.character import Character as State
from rules.emberwatch.game import EMBERWATCH
from rules.values import Refusal, Refused, Value, Whole

# Routine kinds of ledger line, left out of the review because the party screen shows them live.
PASSING_KINDS = ("wound", "condition", "spell", "lash", "rest", "talent")
LATEST_SHOWN = 3


class News(NamedTuple):
    lines: int
    latest: list[str]


class Reviewed(Value):
    # The last line that the GM had in front of them, so that one written since stays new.
    entry: Whole | None = None


@prepared
def _latest_unreviewed(campaign_id: str) -> "QuerySet[Any, tuple[int, int, str]]":
    """Query the latest lines that players have written since each character was last marked as reviewed."""
    # Naming the kinds that count lets the index skip the rest, which are most of a long ledger.
    kinds = sorted({UNDO, *(change.kind for change in EMBERWATCH.change_types.values())} - set(PASSING_KINDS))
    entries = LedgerEntry.objects.filter(ledger__character__campaign=campaign_id, kind__in=kinds, by_gm=False)
    # Given a plain `number > …`, SQLite would choose the index by number instead, and read every line.
    unreviewed = entries.alias(since_review=F("number") - F("ledger__character__reviewed_entry"))
    ranked = unreviewed.filter(since_review__gt=0).annotate(
        place=Window(RowNumber(), partition_by="ledger", order_by="-number"),
        lines=Window(Count("pk"), partition_by="ledger"),
    )
    return ranked.filter(place__lte=LATEST_SHOWN).values_list("ledger", "lines", "label")


def news_by_ledger(campaign: Campaign) -> dict[int, News]:
    labels: dict[tuple[int, int], list[str]] = defaultdict(list)
    for ledger_id, lines, label in _latest_unreviewed(campaign.pk):
        labels[ledger_id, lines].append(label)
    return {ledger_id: News(lines, latest) for (ledger_id, lines), latest in labels.items()}


def seat_in_party(user: User, campaign_id: str, character_id: str) -> Seat:
    gm_of(user, campaign_id)
    seat = seat_at(user, character_id)
    if seat.character.campaign_id != campaign_id:
        raise Http404
    return seat


def mark_reviewed(seat: Seat, entry: int | None = None) -> int:
    character, length = seat.character, seat.ledger.length
    if entry is not None and not 1 <= entry <= length:
        raise Refused(Refusal("no_such_entry", f"There is no such line: the ledger runs from 1 to {length}."))
    character.reviewed_entry = max(character.reviewed_entry, entry or length)
    character.save(update_fields=["reviewed_entry"])
    publish(*character.topics)
    return character.reviewed_entry


def party_xp(states: Sequence[State]) -> int:
    """Return the XP to catch up to: the most that an active character has earned or, if that is 0, that anyone has."""
    among_the_active = max((state.xp_earned for state in states if state.active), default=0)
    return among_the_active or max((state.xp_earned for state in states), default=0)


@transaction.atomic
def catch_up(user: User, campaign_id: str, character_id: str) -> Outcome:
    party = locked_party(locked_gm(user, campaign_id))
    if all(seat.id != character_id for seat in party):
        raise Http404
    earned = party_xp([seat.state for seat in party if not seat.character.is_draft])
    return act(user, character_id, CatchUp(earned=earned))
