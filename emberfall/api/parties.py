"""API routes for founding a party, reading it, acting on it, and exporting and importing it."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Header, Query, Router, Status
from pydantic import BaseModel, RootModel

from accounts.access import current_user
from common.printing import Paper
from emberfall import access, files, parties
from emberfall.api.sheets import PartySheet, party_sheet
from emberfall.printed import party_pdf
from emberfall.views import collection, history
from ledger import reading
from ledger.files import written
from ledger.undo import plan_undo
from live.api import STREAM
from rules.emberfall.creation import Founding
from rules.emberfall.d20 import LogLine
from rules.emberfall.game import EMBERFALL

router = Router(tags=["emberfall"])
PARTY = "/emberfall/parties/{slug:party_id}"


class AnyPartyAction(RootModel[Any]):
    root: EMBERFALL.any_action  # type: ignore[name-defined]


class ListedParty(BaseModel):
    id: str
    name: str


class PartyActed(BaseModel):
    entry: int | None
    label: str
    # Every die that the action rolled.
    lines: list[LogLine]
    party: PartySheet


class PartyLine(reading.Line):
    lines: list[LogLine]


class PartyLines(BaseModel):
    count: int
    items: list[PartyLine]


class PartyConsequences(BaseModel):
    dependents: list[reading.Line]
    warning: str


@router.get("/emberfall/parties", response=list[ListedParty])
def list_parties(request: HttpRequest, deleted: bool = False) -> list[ListedParty]:
    user = current_user(request)
    rows = parties.owned(user, deleted=True) if deleted else access.playable(user)
    return [ListedParty(id=saved.pk, name=saved.name) for saved in rows]


@router.post("/emberfall/parties", response={201: PartySheet})
def create_party(request: HttpRequest, founding: Founding) -> Status[PartySheet]:
    saved = parties.create(current_user(request), founding)
    return Status(201, party_sheet(saved, saved.read()))


@router.post(
    "/emberfall/parties/import",
    response={201: PartySheet},
    openapi_extra={
        "requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/PartyFile"}}}}
    },
)
def import_party(request: HttpRequest) -> Status[PartySheet]:
    """Import a party file as a new party, by replaying its ledger."""
    saved = files.import_party(current_user(request), files.read(request.body))
    return Status(201, party_sheet(saved, saved.read()))


@router.get(PARTY, response=PartySheet)
def read_party(request: HttpRequest, party_id: str) -> PartySheet:
    saved = parties.party_of(current_user(request), party_id)
    return party_sheet(saved, saved.read())


@router.delete(PARTY, response={204: None})
def delete_party(request: HttpRequest, party_id: str, for_good: bool = False) -> Status[None]:
    """Delete a party, which can then be restored. `for_good` erases one that is deleted already."""
    if for_good:
        parties.purge(current_user(request), party_id)
    else:
        parties.set_deleted(current_user(request), party_id, True)
    return Status(204, None)


@router.post(f"{PARTY}/restore", response=PartySheet)
def restore_party(request: HttpRequest, party_id: str) -> PartySheet:
    saved = parties.set_deleted(current_user(request), party_id, False)
    return party_sheet(saved, saved.read())


@router.post(f"{PARTY}/actions", response=PartyActed)
def take_party_action(
    request: HttpRequest,
    party_id: str,
    body: AnyPartyAction,
    key: Annotated[str, Header(alias="Idempotency-Key", max_length=500)] = "",
) -> PartyActed:
    saved, party, receipt = parties.act(current_user(request), party_id, body.root, key=key)
    lines = parties.dice_lines(saved, [receipt.entry or 0]).get(receipt.entry or 0, [])
    return PartyActed(entry=receipt.entry, label=receipt.label, lines=lines, party=party_sheet(saved, party))


@router.get(f"{PARTY}/ledger", response=PartyLines)
def read_party_ledger(
    request: HttpRequest,
    party_id: str,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    kind: str = "",
) -> PartyLines:
    """List the party's ledger lines, oldest first, with every die rolled."""
    saved = parties.party_of(current_user(request), party_id)
    entries = reading.matching(saved.ledger, kind)
    lines = reading.lines_of(saved.ledger, entries[offset : offset + limit])
    dice = parties.dice_lines(saved, [line.entry for line in lines])
    items = [PartyLine(**dict(line), lines=dice[line.entry]) for line in lines]
    return PartyLines(count=entries.count(), items=items)


@router.get(f"{PARTY}/ledger/csv")
def export_party_ledger(request: HttpRequest, party_id: str, kind: str = "") -> HttpResponse:
    return history.spreadsheet(request, party_id)


@router.get(f"{PARTY}/ledger/{{int:entry}}/undo", response=PartyConsequences)
def preview_party_undo(request: HttpRequest, party_id: str, entry: int) -> PartyConsequences:
    """Preview which later lines an undo would take with it. It changes nothing."""
    ledger = parties.party_of(current_user(request), party_id).ledger
    plan = plan_undo(EMBERFALL, ledger, entry)
    return PartyConsequences(dependents=reading.lines_of(ledger, plan.dependents), warning=plan.warning)


@router.get(f"{PARTY}/events", openapi_extra=STREAM)
def party_events(request: HttpRequest, party_id: str) -> HttpResponse:
    """Open an event stream, with a `data:` line whenever the party changes."""
    return collection.events(request, party_id)


@router.get(f"{PARTY}/export", response=files.PartyFile)
def export_party(request: HttpRequest, party_id: str) -> HttpResponse:
    file = files.export_json(parties.party_of(current_user(request), party_id))
    return HttpResponse(written(file), content_type="application/json")


@router.get(f"{PARTY}/pdf", openapi_extra={"responses": {200: {"content": {"application/pdf": {}}}}})
def print_party(request: HttpRequest, party_id: str, paper: Paper = "a4") -> HttpResponse:
    return party_pdf(parties.party_of(current_user(request), party_id), paper)
