"""Writes CSV files in which users' text cannot run as a spreadsheet formula."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"^(?='*[=+\-@\t\r])")


def csv_bytes(rows: Iterable[Iterable[str | int | None]]) -> bytes:
    text = io.StringIO()
    # The apostrophe keeps a spreadsheet from running a cell as a formula.
    guarded = ((_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row) for row in rows)
    csv.writer(text).writerows(guarded)
    # Without the byte-order mark, Excel reads UTF-8 as Windows-1252.
    return text.getvalue().encode("utf-8-sig")
