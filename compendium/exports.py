"""A user's library as files. Both read back in with nothing changed."""

import csv
import io
import re
from typing import Literal

from django.http import HttpResponse

from accounts.models import User
from compendium.kinds import GEAR, TALENT
from compendium.library import own_entries
from compendium.packs import VERSION, Pack
from compendium.search import prerequisite_names
from emberwatch_site.downloads import download

Format = Literal["csv", "pack"]
_FORMULA = re.compile(r"^(?='*[=+\-@])")


def library_file(owner: User, format: Format) -> HttpResponse:
    if format == "csv":
        return download(_csv(owner), "Talents", "csv", "text/csv; charset=utf-8")
    pack = library_pack(owner).model_dump_json(exclude_defaults=True, indent=1)
    return download(pack, "Emberwatch pack", "json", "application/json")


def library_pack(owner: User) -> Pack:
    talents, gear = (tuple(own_entries(owner, TALENT).values()), tuple(own_entries(owner, GEAR).values()))
    return Pack(format="emberwatch-pack", version=VERSION, talents=talents, gear=gear)


def _csv(owner: User) -> bytes:
    talents = own_entries(owner, TALENT)
    known = {**TALENT.starter, **TALENT.book, **talents}
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["Name", "Type", "Description", "Tags", "Requires"])
    for talent in talents.values():
        types, requires = " ".join(map(str.title, talent.types)), ", ".join(prerequisite_names(talent, known))
        cells = (talent.name, types, talent.description, ", ".join(talent.tags), requires)
        # The apostrophe keeps a spreadsheet from running a cell as a formula.
        rows.writerow(_FORMULA.sub("'", cell) for cell in cells)
    # Without the byte-order mark, Excel reads UTF-8 as Windows-1252.
    return text.getvalue().encode("utf-8-sig")
