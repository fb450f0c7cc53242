"""Reads a list from CSV text, with whichever delimiter its header row uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from compendium.reading.result import AS_IT_IS, Options, Reading
from compendium.reading.rows import filled_rows, is_header, read_table, refuse_for_want_of_header
from compendium.reading.text import tidy, without_html
from rules.values import refuse

_HEADER_WITHIN_LINES = 100
_DELIMITERS = ",;\t|"


def find_delimiter(text: str, options: Options = AS_IT_IS) -> str | None:
    for line in islice(io.StringIO(text, newline=None), _HEADER_WITHIN_LINES):
        for delimiter in _DELIMITERS:
            if is_header([tidy(without_html(cell)).strip('"') for cell in line[:2000].split(delimiter)], options):
                return delimiter
    return None


def read_csv(text: str, options: Options = AS_IT_IS) -> Reading:
    if not (delimiter := find_delimiter(text, options)):
        likeliest = max(_DELIMITERS, key=text.lstrip()[:2000].partition("\n")[0].count)
        refuse_for_want_of_header(filled_rows(islice(_rows(text, likeliest), _HEADER_WITHIN_LINES)))
    reading = Reading(options=options)
    read_table(filled_rows(_rows(text, delimiter)), reading)
    return reading


def _with_quotations_quoted(text: str, delimiter: str) -> str:
    """Add CSV quoting to cells that only begin with a quotation, such as `"Hold!" Allies gain +1D.`

    A spreadsheet copies such a cell unquoted, and it would be misread as a quoted one.
    """
    mark = re.escape(delimiter)
    cell = rf'(?:^|(?<={mark})) *(?:"(?:[^"]|"")*+"(?={mark}|\r|$)|("[^"\r\n]*"[^{mark}\r\n]+))'

    def quoted(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        return match[1].rstrip() if re.fullmatch(r'"[^"]*" +', match[1]) else '"' + match[1].replace('"', '""') + '"'

    return re.sub(cell, quoted, text, flags=re.MULTILINE) if '"' in text else text


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(_with_quotations_quoted(io.StringIO(text, newline=None).read(), delimiter))
    # Strict, because a quote left open would otherwise swallow the rows below it.
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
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
