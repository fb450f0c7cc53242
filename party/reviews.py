"""The GM's review of a party: what has changed, and who has fallen behind."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import Http404

from accounts.models import User
from campaigns.access import gm_of
from campaigns.events import publish
from campaigns.models import Campaign
from characters.access import Seat, seat_at
from characters.writing import Outcome, act
from ledger.models import LedgerEntry
from party.locking import locked_gm, locked_party
from rules.emberwatch.actions.sessions import CatchUp
from rules.emberwatch.character import Character as State
from rules.values import Refusal, Refused, Value, Whole

# The ebb and flow of play, which the party screen shows as it happens.
PASSING_KINDS = ("wound", "condition", "rest", "talent")
LATEST_SHOWN = 3


class News(NamedTuple):
    lines: int
    latest: list[str]


class Reviewed(Value):
    # The last line that the GM had in front of them, so that one written since stays new.
    entry: Whole | None = None


def unreviewed(campaign: Campaign) -> QuerySet[LedgerEntry]:
    """What players have done to their characters since each was last marked as reviewed."""
    since = F("ledger__character__reviewed_entry")
    entries = LedgerEntry.objects.filter(ledger__character__campaign=campaign, number__gt=since, by_gm=False)
    return entries.exclude(kind__in=PASSING_KINDS)


def news_by_ledger(campaign: Campaign) -> dict[int, News]:
    ranked = unreviewed(campaign).annotate(
        place=Window(RowNumber(), partition_by="ledger", order_by="-number"),
        lines=Window(Count("pk"), partition_by="ledger"),
    )
    labels: dict[tuple[int, int], list[str]] = defaultdict(list)
    for ledger_id, lines, label in ranked.filter(place__lte=LATEST_SHOWN).values_list("ledger", "lines", "label"):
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
    """The most that an adventurer has earned. If none has earned any, they pick up where the fallen left off."""
    among_the_active = max((state.xp_earned for state in states if state.active), default=0)
    return among_the_active or max((state.xp_earned for state in states), default=0)


@transaction.atomic
def catch_up(user: User, campaign_id: str, character_id: str) -> Outcome:
    party = locked_party(locked_gm(user, campaign_id))
    if all(seat.id != character_id for seat in party):
        raise Http404
    earned = party_xp([seat.state for seat in party if not seat.character.is_draft])
    return act(user, character_id, CatchUp(earned=earned))
