"""Reads Talents from an xlsx workbook, at a cost that is bounded however large it unpacks."""

import io
import warnings
from collections.abc import Iterator
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from compendium.reading.result import Reading, Remark
from compendium.reading.rows import Row, filled_rows, is_header, read_table, refuse_for_want_of_header
from rules.values import Refused, refuse

MAX_UNPACKED_BYTES = 12 * 1024 * 1024
# Cells and their letters. One long string can be shared by every cell, so the bytes do not bound these.
MAX_CONTENT = 3_000_000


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


def read_workbook(data: bytes) -> Reading:
    reading = Reading()
    any_table = False
    for title, hidden, rows in _sheets(data):
        if not hidden and any(is_header(row.cells) for row in rows):
            any_table = True
            read_table(rows, reading)
        elif rows:
            reason = "This sheet is hidden." if hidden else "This sheet has no header row with a Name column."
            reading.unplaced.append(Remark(f"Sheet {title}", rows[0].remark(reason).text, reason))
    if not any_table:
        refuse_for_want_of_header()
    return reading


def _sheets(data: bytes) -> list[tuple[str, bool, list[Row]]]:
    from openpyxl.reader.excel import ExcelReader  # Slow to load, and seldom needed.

    budget = _Budget(MAX_CONTENT)
    try:
        with warnings.catch_warnings(action="ignore"), _MeteredArchive(data) as archive:
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            reader.archive = archive
            reader.read()
            sheets = reader.wb.worksheets
            label = "Row" if len(sheets) == 1 else "{}, row"
            return [
                (each.title, each.sheet_state != "visible", filled_rows(_cells(each, budget), label.format(each.title)))
                for each in sheets
            ]
    except Refused:
        raise
    except Exception:  # openpyxl has no error type of its own for a damaged file: it lets any through.
        refuse(
            "not_xlsx",
            "This is not an xlsx workbook, or it is damaged or has a password. Save it again as .xlsx or as CSV.",
        )


def _cells(sheet: Any, budget: _Budget) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    for row in sheet.iter_rows(values_only=True):
        cells = ["" if value is None else str(value) for value in row]
        budget.spend(1 + len(cells) + sum(map(len, cells)))
        yield [cell and _printable(unescape(cell)) for cell in cells]


def _printable(cell: str) -> str:
    """Join the UTF-16 surrogate pairs that Excel's `_xD83D_` escapes leave in a cell, and replace broken ones."""
    return cell.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
