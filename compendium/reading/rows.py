"""Reads Talents from rows of cells, whether a CSV file or a workbook held them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from common import limits
from compendium.reading.fields import split_requires, split_tags, split_types
from compendium.reading.result import Reading, ReadTalent, Remark
from compendium.reading.text import tidy, tidy_paragraphs
from rules.values import refuse

_HEADINGS = {
    "name": ("name", "names", "talent", "talents", "title"),
    "types": ("type", "types"),
    "description": ("description", "descriptions", "desc", "text", "effect", "effects", "rules", "details"),
    "tags": ("tag", "tags", "keywords"),
    "requires": ("requires", "require", "requirement", "requirements", "prerequisite", "prerequisites", "prereqs"),
}
_FIELDS = {prefix + word: field for field, words in _HEADINGS.items() for word in words for prefix in ("", "talent")}
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|ERROR!)|Err:\d{3}")
# An apostrophe keeps a spreadsheet from running "+6 Soak" as a formula; our own export writes one.
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@])")


@dataclass(frozen=True)
class Row:
    place: str
    cells: tuple[str, ...]

    def remark(self, reason: str) -> Remark:
        return Remark(self.place, " | ".join(filter(None, self.cells)), reason)


def filled_rows(rows: Iterable[Sequence[str]], label: str = "Row") -> list[Row]:
    filled: list[Row] = []
    for number, raw in enumerate(rows, 1):
        if any(raw) and any(cells := tuple(cell and tidy_paragraphs(cell) for cell in raw)):
            filled.append(Row(f"{label} {number}", cells))
            limits.TABLE_ROWS.check(0, len(filled))
    return filled


def _field(heading: str) -> str | None:
    return _FIELDS.get(re.sub(r"[\W_]", "", heading).lower())


def is_header(cells: Sequence[str]) -> bool:
    fields = {_field(cell) for cell in cells if cell} - {None}
    return "name" in fields and len(fields) > 1


def refuse_for_want_of_header() -> NoReturn:
    refuse(
        "no_header",
        "No row names the columns. Add a header row with Name and at least one of Type, Description, Tags, Requires.",
    )


def read_table(rows: list[Row], reading: Reading) -> None:
    """Read Talents from rows into `reading`. A later header row starts a new table, so pasted-together lists work."""
    header: Row | None = None
    columns: dict[str, int] = {}
    found: list[tuple[Row, dict[str, str]]] = []
    for row in rows:
        if is_header(row.cells):
            header, columns = row, _columns(row, reading)
        elif header is None:
            reading.unplaced.append(row.remark("It is above the header row."))
        elif fault := _fault(row, header, columns):
            reading.unplaced.append(row.remark(fault))
        else:
            found.append((row, _values(row, columns)))

    names = {tidy(values["name"]).casefold() for _, values in found}
    for row, values in found:
        types, other_words = split_types(values["types"])
        tags, requires = split_tags(values["tags"]), split_requires(values["requires"], names)
        if fault := reading.add(
            ReadTalent(tidy(values["name"]), types, values["description"], tags, requires, row.place)
        ):
            reading.unplaced.append(row.remark(fault))
        elif other_words:
            reason = "A type is Species, Passive, Action, Reaction or Non-Combat. The rest of the row was read."
            reading.unplaced.append(Remark(row.place, other_words, reason))


def _columns(header: Row, reading: Reading) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        field = _field(heading)
        if field in columns:
            twin = header.cells[columns[field]]
            refuse(
                "ambiguous_header",
                f"{header.place}: the columns “{twin}” and “{heading}” mean the same. Remove or rename one.",
            )
        if field:
            columns[field] = index
        elif heading:
            reading.unplaced.append(Remark(header.place, heading, "This column is not part of a Talent."))
    return columns


def _values(row: Row, columns: dict[str, int]) -> dict[str, str]:
    present = {field: row.cells[index] for field, index in columns.items() if index < len(row.cells)}
    return {field: _FORMULA_GUARD.sub("", present.get(field, "")) for field in _HEADINGS}


def _fault(row: Row, header: Row, columns: dict[str, int]) -> str | None:
    values = _values(row, columns)
    first = min(columns.values())
    for index, cell in enumerate(row.cells[first:], first):
        if cell and not (index < len(header.cells) and header.cells[index]):
            return f"Column {index + 1} has no heading. If a cell holds a comma or a semicolon, put it in quotes."
    if error := next(filter(_SPREADSHEET_ERROR.fullmatch, values.values()), None):
        return f"A cell holds the spreadsheet error {error}. Text that starts with + or = needs an apostrophe first."
    if not any(value for field, value in values.items() if field != "name"):
        return "It has no type, description or tags."
    return None
