"""A character's past: earlier sheets, the drift of its Instincts, and previews of an undo."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpResponse

from characters.access import Seat
from characters.writing import CharacterWriter
from common.downloads import download
from ledger.history import state_at
from ledger.models import START, UNDO
from ledger.reading import as_csv
from ledger.undo import UndoPlan, plan_undo
from rules.emberwatch.character import Character as State
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.growth.comparison import compare
from rules.emberwatch.growth.differences import Difference
from rules.emberwatch.growth.drift import MOVERS, Move, drift
from rules.emberwatch.sheet import Sheet
from rules.values import Refusal, Refused

KINDS = {
    "award": "XP awards",
    "purchase": "Purchases",
    "pick": "Picks",
    "shift": "Instinct shifts",
    "gm": "The GM’s rulings",
    "wound": "Damage and healing",
    "condition": "Conditions",
    "spell": "Lasting spells",
    "lash": "Lashes",
    "rest": "Rests",
    "talent": "Talent use",
}


def csv_download(seat: Seat, kind: str, session: str) -> HttpResponse:
    return download(as_csv(seat.ledger, kind, session), f"{seat.state.name} ledger", "csv", "text/csv; charset=utf-8")


def seat_after(seat: Seat, number: int) -> Seat:
    """Return a read-only seat whose sheet is the one just after ledger line `number`."""
    length = seat.ledger.length
    if not 1 <= number <= length:
        raise Refused(Refusal("no_such_entry", f"There is no such line: the ledger runs from 1 to {length}."))
    if number == length:
        return seat
    then = replace(seat)
    then.sheet = Sheet(state_at(EMBERWATCH, seat.ledger, number), seat.sheet.rules)
    return then


class Moment(NamedTuple):
    entry: int
    created: datetime
    session: str
    move: Move


def instinct_moments(seat: Seat) -> list[Moment]:
    """List the character's Instincts at the start and after each move, oldest first.

    It takes one query, and leaves out undone lines.
    """
    wanted = Q(kind__in=(START, UNDO)) | Q(kind__in=set(MOVERS.values()), change__type__in=list(MOVERS))
    entries = list(seat.ledger.entries.filter(wanted))
    undone = {number for entry in entries for number in entry.undoes}
    first, *rest = (entry for entry in entries if entry.kind != UNDO and entry.number not in undone)
    moves = drift(State.model_validate(first.content(EMBERWATCH)), (entry.read_change(EMBERWATCH) for entry in rest))
    return [
        Moment(entry.number, entry.created, entry.session_name, move)
        for entry, move in zip((first, *rest), moves, strict=True)
    ]


@dataclass(frozen=True)
class UndoPreview:
    plan: UndoPlan[State]
    differences: list[Difference]
    # Why this user cannot do it, if they cannot.
    barred: str


def preview_undo(seat: Seat, number: int) -> UndoPreview:
    plan, barred = plan_undo(EMBERWATCH, seat.require_actor().ledger, number), ""
    try:
        CharacterWriter(seat).admit_undo(plan.entries)
    except PermissionDenied as denied:
        barred = str(denied)
    return UndoPreview(plan, compare(seat.sheet, Sheet(plan.state, seat.sheet.rules)), barred)
