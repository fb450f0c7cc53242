"""Reads a list of Talents from a pasted page, a CSV file or a workbook. Nothing here is saved."""

from typing import Literal

from compendium.reading.csv_file import find_delimiter, read_csv
from compendium.reading.page import read_page
from compendium.reading.result import Reading, ReadTalent, Remark
from compendium.reading.text import decode
from compendium.reading.workbook import read_workbook

__all__ = ["Format", "ReadTalent", "Reading", "Remark", "read_talents"]

Format = Literal["text", "csv", "xlsx"]


def read_talents(data: bytes, format: Format) -> Reading:
    """Read Talents from a file's bytes.

    Raises `Refused` for a file that cannot be read at all; lesser faults are remarks in the result.
    """
    if format == "xlsx":
        return read_workbook(data)
    text = decode(data)
    # Cells copied out of a spreadsheet arrive in the paste box as a table.
    if format == "csv" or find_delimiter(text):
        return read_csv(text)
    return read_page(text)
