"""Reads a list from rows of cells, whether a CSV file, a workbook or a Markdown table held them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn

from common import limits
from compendium.reading.columns import UnclearColumns, field_of, guess_holds, names_columns, plain
from compendium.reading.fields import split_requires, split_tags, split_types
from compendium.reading.gear import item_from
from compendium.reading.result import AS_IT_IS, PARTS, Holds, Options, Reading, ReadTalent, Remark
from compendium.reading.stat_blocks import stat_block_from
from compendium.reading.text import HTML, tidy, tidy_paragraphs, without_colour_codes, without_html
from rules.values import Refusal

_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|ERROR!)|Err:\d{3}")
# An apostrophe says "take this as it is": it keeps "+6 Soak" from being a formula. Our own export writes one.
_GUARD = re.compile(rf"^'(?='*(?:[=+\-@]|.*?(?:{HTML.pattern})))", re.DOTALL | re.IGNORECASE)
_NOUNS = {"talents": "a Talent", "gear": "an item", "stat blocks": "a stat block"}


@dataclass(frozen=True)
class Row:
    place: str
    cells: tuple[str, ...]

    def remark(self, reason: str) -> Remark:
        return Remark(self.place, " | ".join(filter(None, self.cells)), reason)


def _words(cell: str) -> str:
    cell = without_colour_codes(cell)
    return tidy_paragraphs(cell if _GUARD.match(cell) else without_html(cell))


def filled_rows(rows: Iterable[Sequence[str]], label: str = "Row") -> list[Row]:
    filled: list[Row] = []
    for number, raw in enumerate(rows, 1):
        if any(raw) and any(cells := tuple(cell and _words(cell) for cell in raw)):
            filled.append(Row(f"{label} {number}", cells))
            limits.TABLE_ROWS.check(0, len(filled))
    return filled


def is_header(cells: Sequence[str], options: Options = AS_IT_IS) -> bool:
    return names_columns(cells, options.columns)


def refuse_for_want_of_header(rows: Sequence[Row] = ()) -> NoReturn:
    """Raise UnclearColumns for a table with no header, offering its first row of several cells as the headings."""
    message = (
        "No row names the columns. Add a header row with Name and at least one of Type, Description, Tags, Requires."
    )
    likely = next((row.cells for row in rows if sum(map(bool, row.cells)) > 1), ())
    raise UnclearColumns(Refusal("no_header", message), likely)


def read_table(rows: list[Row], reading: Reading) -> None:
    """Read rows into `reading`. A later header row starts a new table, so pasted-together lists work."""
    add_talents(list(talent_rows(rows, reading)), reading)


def talent_rows(rows: list[Row], reading: Reading) -> Iterator[tuple[Row, dict[str, str]]]:
    """Yield each Talent's row, with its cells by field. Gear and stat blocks go straight into `reading`."""
    for header, body in _tables(rows, reading):
        options = reading.options
        reading.holds = holds = options.holds or guess_holds(header.cells, (row.cells for row in body), options.columns)
        columns = _columns(header, holds, reading)
        for row in body:
            values = _values(row, columns)
            if fault := _fault(row, header, columns, values):
                reading.unplaced.append(row.remark(fault))
            elif holds == "talents":
                yield row, values
            elif fault := _add_other(row, values, holds, header.cells[columns["name"][0]], reading):
                reading.unplaced.append(row.remark(fault))


def add_talents(found: list[tuple[Row, dict[str, str]]], reading: Reading) -> None:
    names = {tidy(values["name"]).casefold() for _, values in found}
    for row, values in found:
        types, other_words = split_types(values.get("types", ""))
        tags, requires = split_tags(values.get("tags", "")), split_requires(values.get("requires", ""), names)
        name, description, given = tidy(values["name"]), values.get("description", ""), frozenset(values) & {*PARTS}
        if fault := reading.add(ReadTalent(name, types, description, tags, requires, row.place, given)):
            reading.unplaced.append(row.remark(fault))
        elif other_words:
            reason = "A type is Species, Passive, Action, Reaction or Non-Combat. The rest of the row was read."
            reading.unplaced.append(Remark(row.place, other_words, reason))


def _add_other(row: Row, values: dict[str, str], holds: Holds, name_heading: str, reading: Reading) -> str | None:
    in_file = tidy(values["name"])
    if in_file in reading.options.left_out:
        return None
    if plain(in_file) in ("total", "totals", "sum"):
        return "It looks like a row of totals."
    values = values | reading.options.corrections.get(in_file, {})
    thing = item_from(values, plain(name_heading)) if holds == "gear" else stat_block_from(values)
    if isinstance(thing, Refusal):
        return thing.message
    if fault := reading.claim(thing.name, row.place):
        return fault
    (reading.gear if holds == "gear" else reading.stat_blocks).append(thing)  # type: ignore[arg-type]
    reading.rows[thing.name] = in_file, values
    return None


def _tables(rows: list[Row], reading: Reading) -> list[tuple[Row, list[Row]]]:
    tables: list[tuple[Row, list[Row]]] = []
    for row in rows:
        # A row such as "Shield, Armor, 7" is made of heading words, and is no header.
        if is_header(row.cells, reading.options) and not (tables and any(cell.isdecimal() for cell in row.cells)):
            tables.append((row, []))
        elif tables:
            tables[-1][1].append(row)
        else:
            reading.unplaced.append(row.remark("It is above the header row."))
    return tables


def _columns(header: Row, holds: Holds, reading: Reading) -> dict[str, list[int]]:
    """Map each field to the indexes of its columns. Only a description can be spread over several."""
    chosen = reading.options.columns
    meanings = [field_of(heading, holds, chosen) for heading in header.cells]
    columns: dict[str, list[int]] = {}
    for at in sorted(range(len(meanings)), key=lambda at: (header.cells[at] not in chosen, not meanings[at][1])):
        heading, (field, is_plain) = header.cells[at], meanings[at]
        if field in columns and is_plain and meanings[columns[field][0]][1]:
            twin = header.cells[columns[field][0]]
            message = f"{header.place}: the columns “{twin}” and “{heading}” mean the same. Remove or rename one."
            raise UnclearColumns(Refusal("ambiguous_header", message), header.cells)
        if field and (field not in columns or field == "description"):
            columns[field] = sorted([*columns.get(field, ()), at])
    used = {at: field for field, places in columns.items() for at in places}
    for at, heading in enumerate(header.cells):
        if heading:
            reading.columns[heading] = used.get(at, "")
        if heading and at not in used:
            reading.unplaced.append(Remark(header.place, heading, f"This column is not part of {_NOUNS[holds]}."))
    if "name" not in columns:
        refuse_for_want_of_header([header])
    return columns


def _values(row: Row, columns: dict[str, list[int]]) -> dict[str, str]:
    def joined(places: list[int]) -> str:
        if places[0] >= len(row.cells):
            return ""
        cells = (_GUARD.sub("", row.cells[at]) for at in places[: len(row.cells)] if at < len(row.cells))
        return "\n\n".join(dict.fromkeys(filter(None, cells)))

    return {field: joined(places) for field, places in columns.items()}


def _fault(row: Row, header: Row, columns: dict[str, list[int]], values: dict[str, str]) -> str | None:
    first = min(places[0] for places in columns.values())
    for index, cell in enumerate(row.cells[first:], first):
        if cell and not (index < len(header.cells) and header.cells[index]):
            return f"Column {index + 1} has no heading. If a cell holds a comma or a semicolon, put it in quotes."
    if error := next(filter(_SPREADSHEET_ERROR.fullmatch, values.values()), None):
        return f"A cell holds the spreadsheet error {error}. Text that starts with + or = needs an apostrophe first."
    if not any(value for field, value in values.items() if field != "name"):
        return "It has no type, description or tags."
    return None
