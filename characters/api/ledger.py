"""API routes for a character's ledger and past sheets."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import BaseModel

from accounts.access import current_user
from characters import past
from characters.access import seat_at
from characters.api.sheets import CharacterSheet, sheet_of
from ledger import reading
from rules.emberwatch.growth.comparison import compare
from rules.emberwatch.growth.differences import Difference

router = Router(tags=["ledger"])


class Lines(BaseModel):
    count: int
    items: list[reading.Line]


@router.get("/characters/{slug:character_id}/ledger", response=Lines)
def read_ledger(
    request: HttpRequest,
    character_id: str,
    limit: Annotated[int, Query(ge=0)] = 100,
    offset: Annotated[int, Query(ge=0)] = 0,
    kind: str = "",
    session: str = "",
) -> Lines:
    """List the character's ledger lines, oldest first. `xp` is each line's change to unspent XP."""
    ledger = seat_at(current_user(request), character_id).ledger
    entries = reading.matching(ledger, kind, session)
    count = entries.count()
    return Lines(count=count, items=reading.lines_of(ledger, entries[min(offset, count) : min(offset + limit, count)]))


@router.get("/characters/{slug:character_id}/ledger/csv")
def export_ledger(request: HttpRequest, character_id: str, kind: str = "", session: str = "") -> HttpResponse:
    return past.csv_download(seat_at(current_user(request), character_id), kind, session)


@router.get("/characters/{slug:character_id}/ledger/sessions", response=dict[str, int])
def list_sessions(request: HttpRequest, character_id: str) -> dict[str, int]:
    """List the sessions in the ledger, each with the number of its last line."""
    return reading.outline(seat_at(current_user(request), character_id).ledger).sessions


@router.get("/characters/{slug:character_id}/ledger/difference", response=list[Difference])
def read_difference(request: HttpRequest, character_id: str, since: int = 1, at: int | None = None) -> list[Difference]:
    """Compare the sheet after line `since` with the one after line `at`, which is the last unless given."""
    seat = seat_at(current_user(request), character_id)
    return compare(past.seat_after(seat, since).sheet, (seat if at is None else past.seat_after(seat, at)).sheet)


@router.get("/characters/{slug:character_id}/ledger/{int:entry}/sheet", response=CharacterSheet)
def read_past_sheet(request: HttpRequest, character_id: str, entry: int) -> CharacterSheet:
    return sheet_of(past.seat_after(seat_at(current_user(request), character_id), entry))


class Consequences(BaseModel):
    dependents: list[reading.Line]
    warning: str
    barred: str
    differences: list[Difference]


@router.get("/characters/{slug:character_id}/ledger/{int:entry}/undo", response=Consequences)
def preview_undo(request: HttpRequest, character_id: str, entry: int) -> Consequences:
    """Preview what undoing a ledger line would do. It changes nothing."""
    seat = seat_at(current_user(request), character_id)
    preview = past.preview_undo(seat, entry)
    return Consequences(
        dependents=reading.lines_of(seat.ledger, preview.plan.dependents),
        warning=preview.plan.warning,
        barred=preview.barred,
        differences=preview.differences,
    )
