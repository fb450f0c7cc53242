import csv
import io
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from openpyxl import Workbook

from compendium.reading import read_talents
from compendium.reading.page import read_page
from rules.values import Refused
from tests.compendium.reading.pastes import lost_lines, pastes
from tests.factories import SAMPLES, sample

EXPECTED = sample("talents.expected")["talents"]
PAGE = (SAMPLES / "talents.txt").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO((SAMPLES / "talents.csv").read_text(encoding="utf-8"))))


def as_listed(reading):
    return [
        {
            "name": t.name,
            "types": [*t.types],
            "description": t.description,
            "tags": [*t.tags],
            "requires": [*t.requires],
        }
        for t in reading.talents
    ]


def wrapped(width):
    return "\n".join(textwrap.fill(line, width) for line in PAGE.splitlines())


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


PASTES = {
    "clean": PAGE.encode(),
    "windows": PAGE.replace("\n", "\r\n").encode("cp1252"),
    "byte-order mark": PAGE.encode("utf-8-sig"),
    "utf-16": PAGE.encode("utf-16"),
    "no blank lines": "\n".join(filter(None, PAGE.splitlines())).encode(),
    "all blank lines": "\n\n".join(filter(None, PAGE.splitlines())).encode(),
    "spaced tags": PAGE.replace("#", " #").encode(),
    "ligatures": PAGE.replace("st", "\ufb06").encode(),
    "no-break spaces": PAGE.replace(" ", "\u00a0").encode(),
    "decomposed accents": unicodedata.normalize("NFD", PAGE).encode(),
    "page break": PAGE.replace("Second Wind\nAction", "12\n\fSecond Wind\nAction").encode(),
    "cells from a spreadsheet": as_csv(ROWS, delimiter="\t"),
    **{f"wrapped at {width}": wrapped(width).encode() for width in (30, 40, 50, 60, 72)},
}
TABLES = {
    "clean": ROWS,
    "upper-case header": [[cell.upper() for cell in ROWS[0]], *ROWS[1:]],
    "other order": [row[::-1] for row in ROWS],
    "title and empty rows": [["Our Talents"], [], ROWS[0], [""] * 5, *ROWS[1:], []],
    "padded": [[f" {cell}\u00a0" for cell in row] for row in ROWS],
}


@pytest.mark.parametrize("variant", PASTES)
def test_a_paste_reads_the_same_however_it_was_copied(variant):
    assert as_listed(read_talents(PASTES[variant], "text")) == EXPECTED


@pytest.mark.parametrize("variant", TABLES)
def test_a_table_reads_the_same_however_it_was_saved(variant):
    rows = TABLES[variant]
    for data in (as_csv(rows), as_csv(rows, "cp1252", delimiter=";"), as_csv(rows, "utf-16", delimiter="\t")):
        assert as_listed(read_talents(data, "csv")) == EXPECTED
    assert as_listed(read_talents(as_xlsx(rows), "xlsx")) == EXPECTED


def test_an_entry_may_lack_its_types_or_its_tags_but_not_both():
    reading = read_page(
        "Talents\n\nDash\nRun fast.\n#Movement\n\nDuck\nReaction\nGet down.\n\nAbout Us\nWe make games."
    )
    assert [(t.name, t.types, t.description, t.tags) for t in reading.talents] == [
        ("Dash", (), "Run fast.", ("Movement",)),
        ("Duck", ("reaction",), "Get down.", ()),
    ]
    assert [(r.place, r.text) for r in reading.unplaced] == [
        ("Line 1", "Talents"),
        ("Line 11", "About Us"),
        ("Line 12", "We make games."),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Dash,Action,Run, and jump.,Movement,Duck", "Column 6 has no heading"),
        ("Dash,Action,#NAME?,,", "spreadsheet error #NAME?"),
        ("Duck,Action,Again.,,", "already in the list (Row 2)"),
        ("Dash,Sorcery,Run.,,", "A type is Species"),
    ],
)
def test_an_ambiguous_row_is_named_with_its_cause(row, cause):
    text = f"Name,Type,Description,Tags,Requires\nDuck,Reaction,Get down.,,\n{row}"
    [remark] = read_talents(text.encode(), "csv").unplaced
    assert remark.place == "Row 3"
    assert cause in remark.reason


@pytest.mark.parametrize(
    ("data", "format", "sentence"),
    [
        (b'Name,Type\nDash,"Action\nDuck,Reaction', "csv", "Row 2 has a quotation mark"),
        (b"Dash,Action", "csv", "No row names the columns"),
        (b"Name,Type,Text,Description", "csv", "“Text” and “Description” mean the same"),
        (b"Name,Type", "xlsx", "not an xlsx workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x81\x8d", "text", "not a text file"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, format, sentence):
    with pytest.raises(Refused, match=sentence):
        read_talents(data, format)


@pytest.mark.parametrize("mark", ["\u00ad", "\u202e", "\u200b", "\uf0b7"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pdfs_stray_mark_does_not_garble_a_short_text(mark, encoding):
    [talent] = read_talents(f"Café Gossip\nPassive\nSpines co{mark}st".encode(encoding), "text").talents
    assert talent.name == "Café Gossip"


@pytest.mark.sweep
@settings(max_examples=200)
@given(pastes)
def test_no_paste_crashes_the_reader_or_loses_text(paste):
    assert lost_lines(paste, read_page(paste)) == []


def test_the_check_for_lost_text_notices_a_loss():
    reading = read_page(PAGE)
    del reading.talents[2]
    assert "Café Gossip" in lost_lines(PAGE, reading)
