"""A character's history."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel

from accounts.access import current_user
from characters.access import seat_at
from ledger import reading

router = Router(tags=["ledger"])


class Lines(BaseModel):
    count: int
    items: list[reading.Line]


@router.get("/characters/{slug:character_id}/ledger", response=Lines)
def read_ledger(
    request: HttpRequest,
    character_id: str,
    limit: Annotated[int, Query(ge=1)] = 100,
    offset: Annotated[int, Query(ge=0)] = 0,
    kind: str = "",
    session: str = "",
) -> Lines:
    """Oldest first. `xp` is each line's change to unspent XP."""
    ledger = seat_at(current_user(request), character_id).ledger
    entries = reading.matching(ledger, kind, session)
    count = entries.count()
    return Lines(count=count, items=reading.lines_of(ledger, entries[min(offset, count) : min(offset + limit, count)]))
