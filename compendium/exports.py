"""Exports a user's library as a pack or as CSV. Both import again with nothing changed."""

from collections.abc import Iterator
from typing import Literal

from django.http import HttpResponse

from accounts.models import User
from common.downloads import download
from common.spreadsheets import csv_bytes
from compendium.kinds import GEAR, TALENT
from compendium.library import own_entries
from compendium.packs import VERSION, Pack
from compendium.reading.text import HTML
from compendium.search import prerequisite_names

Format = Literal["csv", "pack"]


def library_file(owner: User, format: Format) -> HttpResponse:
    if format == "csv":
        return download(csv_bytes(_rows(owner)), "Talents", "csv", "text/csv; charset=utf-8")
    pack = library_pack(owner).model_dump_json(exclude_defaults=True, indent=1)
    return download(pack, "Emberwatch pack", "json", "application/json")


def library_pack(owner: User) -> Pack:
    talents, gear = (tuple(own_entries(owner, TALENT).values()), tuple(own_entries(owner, GEAR).values()))
    return Pack(format="emberwatch-pack", version=VERSION, talents=talents, gear=gear)


def _rows(owner: User) -> Iterator[tuple[str, ...]]:
    talents = own_entries(owner, TALENT)
    known = {**TALENT.starter, **TALENT.book, **talents}
    yield "Name", "Type", "Description", "Tags", "Requires"
    for talent in talents.values():
        types, requires = " ".join(map(str.title, talent.types)), "; ".join(prerequisite_names(talent, known))
        cells = talent.name, types, talent.description, ", ".join(talent.tags), requires
        yield tuple(map(_as_it_is, cells))


def _as_it_is(cell: str) -> str:
    """Prefix an apostrophe to a cell that looks like HTML, so that the importer does not strip its tags."""
    return f"'{cell}" if HTML.search(cell) and not cell.lstrip("'").startswith(tuple("=+-@")) else cell
