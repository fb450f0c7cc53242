"""Presents a ledger of either game: its lines, filtered and marked, and as a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby, pairwise
from operator import itemgetter

from django.core.paginator import Page, Paginator
from django.db.models import Max, Min, QuerySet
from pydantic import BaseModel

from common.spreadsheets import csv_bytes
from ledger.models import START, UNDO, Ledger, LedgerEntry

PER_PAGE = 30


class Line(BaseModel):
    entry: int
    label: str
    # The change to the running balance, and the balance after it.
    xp: int
    balance: int
    kind: str
    created: datetime
    by: str
    by_gm: bool
    session: str
    # The lines that this one took back, and the line that took this one back.
    undoes: list[int]
    undone_by: int | None

    @property
    def in_force(self) -> bool:
        return self.undone_by is None and self.kind not in (START, UNDO)


def matching(ledger: Ledger, kind: str = "", session: str = "") -> QuerySet[LedgerEntry]:
    entries = ledger.entries.filter(number__lte=ledger.length).defer("change")
    if session:
        entries = entries.filter(number__range=outline(ledger).spans.get(session, (0, 0)))
    return entries.filter(kind=kind) if kind else entries


def lines_of(ledger: Ledger, entries: Iterable[LedgerEntry]) -> list[Line]:
    entries = list(entries)
    first = min((entry.number for entry in entries), default=ledger.length)
    undos = ledger.entries.filter(kind=UNDO, number__gt=first).values_list("number", "undoes")
    undone_by = {taken_back: number for number, numbers in undos for taken_back in numbers}
    return [
        Line(
            entry=entry.number,
            label=entry.label,
            xp=entry.xp,
            balance=entry.balance,
            kind=entry.kind,
            created=entry.created,
            by=entry.actor_name,
            by_gm=entry.by_gm,
            session=entry.session_name,
            undoes=entry.undoes,
            undone_by=undone_by.get(entry.number),
        )
        for entry in entries
    ]


@dataclass(frozen=True)
class Outline:
    """The kinds of line and the sessions in a ledger, for its filters."""

    kinds: set[str]
    # The last line of each session, oldest first. Lines from outside a campaign have none.
    sessions: dict[str, int]
    # The first and last line of each.
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)


def _stretches(ledger: Ledger) -> dict[str, tuple[int, int]]:
    """Return each session's first and last line number, by reading every line.

    Sessions that share a name, as in a second campaign or after a deletion, are numbered to tell them apart.
    """
    spans, seen = {}, Counter[str]()
    for name, group in groupby(ledger.entries.order_by("number").values_list("session_name", "number"), itemgetter(0)):
        numbers = [number for _, number in group]
        if name:
            seen[name] += 1
            spans[name if seen[name] == 1 else f"{name} ({seen[name]})"] = (numbers[0], numbers[-1])
    return spans


def outline(ledger: Ledger) -> Outline:
    groups = ledger.entries.values_list("kind", "session_name").annotate(first=Min("number"), last=Max("number"))
    kinds, by_name = set(), dict[str, tuple[int, int]]()
    for kind, name, first, last in groups.order_by("first"):
        kinds.add(kind)
        earliest, latest = by_name.get(name, (first, last))
        by_name[name] = (earliest, max(latest, last))
    spans = {name: span for name, span in by_name.items() if name}
    if any(one[1] > other[0] for one, other in pairwise(by_name.values())):
        spans = _stretches(ledger)
    return Outline(kinds, {name: last for name, (_, last) in spans.items()}, spans)


@dataclass(frozen=True)
class Listing:
    """One page of lines, newest first, for ledger/_lines.html."""

    page: Page[LedgerEntry]
    lines: list[Line]
    kind: str
    session: str
    kinds: dict[str, str]
    sessions: dict[str, int]


def listing(ledger: Ledger, params: Mapping[str, str], kind_names: Mapping[str, str]) -> Listing:
    kind, session, held = params.get("kind", ""), params.get("session", ""), outline(ledger)
    paginator = Paginator(matching(ledger, kind, session).order_by("-number"), PER_PAGE)
    if not (kind or session):
        paginator.count = ledger.length
    page = paginator.get_page(params.get("page"))
    names = {START: "Start", **kind_names, UNDO: "Undos"}
    kinds = {key: names.get(key, key.capitalize()) for key in (*names, *sorted(held.kinds)) if key in held.kinds}
    return Listing(page, lines_of(ledger, page), kind, session, kinds, held.sessions)


def as_csv(ledger: Ledger, kind: str = "", session: str = "", unit: str = "XP") -> bytes:
    rows: list[list[str | int | None]] = [
        ["Line", "When (UTC)", "Session", "By", "As GM", "Kind", "Change", unit, "Balance", "Undone by"]
    ]
    for line in lines_of(ledger, matching(ledger, kind, session)):
        made = [f"{line.created:%Y-%m-%d %H:%M:%S}", line.session, line.by, "yes" if line.by_gm else ""]
        rows.append([line.entry, *made, line.kind, line.label, line.xp, line.balance, line.undone_by])
    return csv_bytes(rows)
