"""Reads a list of Talents, gear or stat blocks from a paste, Markdown, CSV or a workbook. Nothing here is saved."""

from typing import Literal

from compendium.reading.csv_file import find_delimiter, read_csv
from compendium.reading.markdown import has_marks, read_markdown
from compendium.reading.page import read_page
from compendium.reading.result import AS_IT_IS, Options, Reading, ReadTalent, Remark
from compendium.reading.text import decoded, without_colour_codes
from compendium.reading.workbook import read_workbook

__all__ = ["Format", "Options", "ReadTalent", "Reading", "Remark", "read_talents"]

Format = Literal["text", "csv", "xlsx"]


def read_talents(data: bytes, format: Format, options: Options = AS_IT_IS) -> Reading:
    """Read a list from a file's bytes.

    Raises `Refused` for a file that cannot be read at all; lesser faults are remarks in the result.
    """
    if format == "xlsx":
        return read_workbook(data, options)
    text, encoding = decoded(data, options.encoding)
    reading = _read_text(without_colour_codes(text).replace("\r\n", "\n").replace("\r", "\n"), format, options)
    reading.encoding = "" if encoding.startswith("utf") else encoding
    return reading


def _read_text(text: str, format: Format, options: Options) -> Reading:
    delimiter = find_delimiter(text, options)
    if delimiter in (None, "|") and has_marks(text) and (format == "text" or delimiter):
        return read_markdown(text, options)
    # Cells copied out of a spreadsheet arrive in the paste box as a table.
    if format == "csv" or delimiter:
        return read_csv(text, options)
    page = read_page(text, options)
    if page.talents or options.left_out:
        return page
    if "\t" in text.strip().partition("\n")[0]:
        return read_csv(text, options)
    return listed if (listed := read_markdown(text, options)).talents else page
