"""Reads a list of Talents from a pasted page, a CSV file or a workbook. Nothing here is saved."""

from typing import Literal

from compendium.reading.csv_file import find_delimiter, read_csv
from compendium.reading.page import read_page
from compendium.reading.result import Reading, ReadTalent, Remark, refuse
from compendium.reading.text import decode
from compendium.reading.workbook import read_workbook

__all__ = ["MAX_BYTES", "Format", "ReadTalent", "Reading", "Remark", "check_size", "read_talents"]

Format = Literal["text", "csv", "xlsx"]
MAX_BYTES = 2 * 1024 * 1024


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        refuse("too_large", "A Talents file can be at most 2 MB. Split it and import the parts one by one.")


def read_talents(data: bytes, format: Format) -> Reading:
    """Raises `Refused` for a file that cannot be read at all; lesser faults are remarks in the result."""
    check_size(len(data))
    if format == "xlsx":
        return read_workbook(data)
    text = decode(data)
    # Cells copied out of a spreadsheet arrive in the paste box as a table.
    if format == "csv" or find_delimiter(text):
        return read_csv(text)
    return read_page(text)
