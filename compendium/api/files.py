"""API routes for importing into the caller's library, and exporting it."""

from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel

from accounts.access import current_user
from compendium import exports, undoing
from compendium.importing import Format, Incoming, plan_import, run_import
from compendium.kinds import GEAR, TALENT, Kind
from compendium.reading import Options, Remark
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.growth.differences import Difference
from rules.emberwatch.modifiers import Modifier
from rules.emberwatch.wealth.items import Item

router = Router()

RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}}


class ImportedTalent(BaseModel):
    name: str
    types: tuple[str, ...]
    description: str
    tags: tuple[str, ...]
    requires: tuple[str, ...]


class Effect(BaseModel):
    kind: str
    key: str
    name: str
    status: Literal["new", "changed", "same"]
    differences: list[Difference]
    suggestions: tuple[Modifier, ...]


class Imported(BaseModel):
    talents: list[ImportedTalent]
    counts: dict[str, int]
    changes: list[Effect]
    unplaced: list[Remark]
    doubts: list[Remark]
    gear: list[Item] = []
    stat_blocks: list[StatBlock] = []
    # The encoding that was used, if it is not Unicode, and what each column was taken for.
    encoding: str = ""
    columns: dict[str, str] = {}
    # The id by which a saved import can be undone.
    undo: str | None = None


@router.post("/talents/import", response=Imported, openapi_extra=RAW_BODY)
def import_talents(
    request: HttpRequest,
    format: Format = "text",
    preview: bool = False,
    accept_suggestions: bool = False,
    options: str = "{}",
) -> Imported:
    """Import Talents, gear or a pack into the caller's library.

    The body is the file's bytes. With `preview`, nothing is saved. `options` is JSON that says how to read it:
    `encoding`, `holds`, `columns` (a field for each heading), `left_out` (names) and `corrections` (cells by name).
    """
    user, chosen = current_user(request), Options.model_validate_json(options)
    if preview:
        plan = plan_import(user, request.body, format, chosen)
    else:
        plan = run_import(user, request.body, format, accepts=lambda key, at: accept_suggestions, options=chosen)
    words = {"name", "types", "description", "tags"}
    return Imported(
        talents=[
            ImportedTalent(**each.entry.model_dump(include=words), requires=each.requires) for each in plan.talents
        ],
        counts=plan.counts,
        changes=[*(_effect(TALENT, each) for each in plan.talents), *(_effect(GEAR, each) for each in plan.gear)],
        unplaced=plan.unplaced,
        doubts=plan.doubts,
        gear=[each.entry for each in plan.gear],
        stat_blocks=plan.reading.stat_blocks,
        encoding=plan.reading.encoding,
        columns=plan.reading.columns,
        undo=plan.undo,
    )


class ImportUndone(BaseModel):
    removed: int
    restored: int
    kept: list[str]


@router.post("/library/imports/{slug:import_id}/undo", response=ImportUndone)
def undo_import(request: HttpRequest, import_id: str) -> ImportUndone:
    """Take back the caller's latest import. Entries that were edited since are `kept`."""
    return ImportUndone(**undoing.undo_import(current_user(request), import_id)._asdict())


def _effect(kind: Kind[Any], incoming: Incoming[Any]) -> Effect:
    return Effect(
        kind=kind.key,
        key=incoming.entry.key,
        name=incoming.entry.name,
        status=incoming.status,
        differences=incoming.differences,
        suggestions=incoming.suggestions,
    )


@router.get("/library/export")
def export_library(request: HttpRequest, format: exports.Format = "pack") -> HttpResponse:
    """Download the caller's library. A pack holds everything. A CSV file holds the words of each Talent."""
    return exports.library_file(current_user(request), format)
