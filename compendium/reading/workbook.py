"""Reads Talents from an xlsx workbook, at a cost that is bounded however large it unpacks."""

import io
import warnings
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from compendium.reading.result import AS_IT_IS, Options, Reading, Remark
from compendium.reading.rows import Row, filled_rows, is_header, read_table, refuse_for_want_of_header
from rules.values import Refused, refuse

MAX_UNPACKED_BYTES = 12 * 1024 * 1024
# Cells and their letters. One long string can be shared by every cell, so the bytes do not bound these.
MAX_CONTENT = 3_000_000
MOST_FORMULAS_NAMED = 100
_NO_VALUE = "Its formula has no stored value, so it was read as empty. Open the workbook in a spreadsheet, and save it."


class _Budget:
    def __init__(self, amount: int) -> None:
        self.left = amount

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            refuse("too_large", "This workbook unpacks to too much. Copy the Talents to a new one, or save it as CSV.")


class _MeteredArchive(ZipFile):
    """A zip file that limits the bytes unpacked.

    A part counts each time it is opened, since many sheets can name the same one.
    """

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.budget = _Budget(MAX_UNPACKED_BYTES)

    def open(self, name: str | ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        self.budget.spend((name if isinstance(name, ZipInfo) else self.getinfo(name)).file_size)
        return super().open(name, *args, **kwargs)


def read_workbook(data: bytes, options: Options = AS_IT_IS) -> Reading:
    reading = Reading(options=options)
    sheets = _sheets(data, reading)
    any_table = False
    for title, hidden, rows in sheets:
        if not hidden and any(is_header(row.cells, options) for row in rows):
            any_table = True
            read_table(rows, reading)
        elif rows:
            reason = "This sheet is hidden." if hidden else "This sheet has no header row with a Name column."
            reading.unplaced.append(Remark(f"Sheet {title}", rows[0].remark(reason).text, reason))
    if not any_table:
        refuse_for_want_of_header(next((rows for _, hidden, rows in sheets if rows and not hidden), []))
    return reading


def _sheets(data: bytes, reading: Reading) -> list[tuple[str, bool, list[Row]]]:
    from openpyxl.reader.excel import ExcelReader

    budget, found = _Budget(MAX_CONTENT), []
    try:
        with warnings.catch_warnings(action="ignore"), _MeteredArchive(data) as archive:
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            reader.archive = archive
            reader.read()
            parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
            for sheet in reader.wb.worksheets:
                label = "Row" if len(reader.wb.worksheets) == 1 else f"{sheet.title}, row"
                cells = list(_cells(sheet, budget))
                with ZipFile(io.BytesIO(data)) as metered_already, metered_already.open(parts[sheet.title]) as xml:
                    merged, formulas = _merged_and_unworked(xml)
                _fill_down(cells, merged, budget)
                found.append((sheet.title, sheet.sheet_state != "visible", filled_rows(cells, label)))
                reading.doubts += [Remark(f"Sheet {sheet.title}", f"Cell {cell}", _NO_VALUE) for cell in formulas]
    except Refused:
        raise
    except Exception:  # openpyxl has no error type of its own for a damaged file: it lets any through.
        refuse(
            "not_xlsx",
            "This is not an xlsx workbook, or it is damaged or has a password. Save it again as .xlsx or as CSV.",
        )
    return found


def _cells(sheet: Any, budget: _Budget) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    for row in sheet.iter_rows(values_only=True):
        cells = ["" if value is None else str(value) for value in row]
        budget.spend(1 + len(cells) + sum(map(len, cells)))
        yield [cell and _printable(unescape(cell)) for cell in cells]


def _merged_and_unworked(sheet_xml: IO[bytes]) -> tuple[list[str], list[str]]:
    """A sheet's merged ranges, and its formulas with no stored value. openpyxl's streaming reader gives neither."""
    from defusedxml.ElementTree import iterparse

    merged, formulas = [], []
    for _, element in iterparse(sheet_xml):
        if element.tag.endswith("}mergeCell"):
            merged.append(element.get("ref", ""))
        elif element.tag.endswith("}c") and element.find("{*}f") is not None:
            if not element.findtext("{*}v") and element.get("t") != "str":
                formulas.append(element.get("r", ""))
        elif element.tag.endswith("}row"):
            element.clear()
    return merged, formulas[:MOST_FORMULAS_NAMED]


def _fill_down(rows: list[list[str]], merged: list[str], budget: _Budget) -> None:
    """Gives a merged cell's text to each row that it covers."""
    from openpyxl.utils import range_boundaries

    for left, top, _, bottom in map(range_boundaries, merged):
        if left and top and bottom and top <= len(rows) and left <= len(rows[top - 1]):
            text = rows[top - 1][left - 1]
            for row in rows[top:bottom]:
                budget.spend(left + len(text))
                row += [""] * (left - len(row))
                row[left - 1] = text


def _printable(cell: str) -> str:
    """Join the UTF-16 surrogate pairs that Excel's `_xD83D_` escapes leave in a cell, and replace broken ones."""
    return cell.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
