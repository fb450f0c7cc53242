"""Reads Talents from CSV text, with whichever delimiter its header row uses."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from compendium.reading.result import Reading
from compendium.reading.rows import filled_rows, is_header, read_table, refuse_for_want_of_header
from compendium.reading.text import tidy
from rules.values import refuse

_HEADER_WITHIN_LINES = 100


def find_delimiter(text: str) -> str | None:
    for line in islice(io.StringIO(text, newline=None), _HEADER_WITHIN_LINES):
        for delimiter in ",;\t|":
            if is_header([tidy(cell) for cell in line[:2000].split(delimiter)]):
                return delimiter
    return None


def read_csv(text: str) -> Reading:
    delimiter = find_delimiter(text) or refuse_for_want_of_header()
    reading = Reading()
    read_table(filled_rows(_rows(text, delimiter)), reading)
    return reading


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    # Strict, because a quote left open would otherwise swallow the rows below it.
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    read = 0
    try:
        for row in rows:
            read += 1
            yield row
    except csv.Error:
        refuse(
            "bad_quotes",
            f"Row {read + 1} has a quotation mark that is not closed at the end of its cell, or a cell far too long. "
            'Inside a quoted cell, write a quotation mark twice: "".',
        )
