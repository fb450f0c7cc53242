"""API routes for a character's file, PDF, stat block, portrait and share link."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Router, Status
from pydantic import BaseModel

from accounts.access import current_user
from campaigns.access import gm_of
from characters import portraits
from characters.access import Seat, party_seats, seat_at
from characters.api.characters import IdempotencyKey
from characters.api.collection import ListedCharacter
from characters.api.drafts import Draft, draft_of
from characters.api.sheets import CharacterSheet, sheet_of
from characters.retries import once_when_done
from characters.sharing import set_shared
from common.printing import Paper, pdf_download
from common.reach import link_for_others
from ledger.files import written
from sheets.exports.file import CharacterFile, duplicating, export_character, import_character, would_withhold
from sheets.exports.printed import Document, print_blank, print_character, print_party
from sheets.exports.stat_block import stat_block

router = Router(tags=["files"])


def _content(media_type: str) -> dict[str, Any]:
    return {"content": {media_type: {"schema": {"type": "string", "format": "binary"}}}}


def _gives(media_type: str) -> dict[str, Any]:
    return {"responses": {200: _content(media_type)}}


def _seat(request: HttpRequest, character_id: str) -> Seat:
    return seat_at(current_user(request), character_id)


FILE_BODY = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/CharacterFile"}}}}


@router.post("/characters/import", response={201: CharacterSheet | Draft}, openapi_extra={"requestBody": FILE_BODY})
def import_file(request: HttpRequest) -> Status[CharacterSheet | Draft]:
    """Import a character file as a new character. Its ledger is replayed, and must add up.

    A draft from an account's data download becomes a new draft.
    """
    seat = import_character(current_user(request), request.body)
    return Status(201, draft_of(seat) if seat.character.is_draft else sheet_of(seat))


@router.get("/characters/{slug:character_id}/export", response=CharacterFile)
def export_file(request: HttpRequest, character_id: str) -> HttpResponse:
    """Export the character as a file.

    `X-Withheld-Properties` counts the unidentified item properties that a player's file leaves out.
    """
    seat = _seat(request, character_id)
    headers = {"X-Withheld-Properties": str(would_withhold(seat))}
    return HttpResponse(written(export_character(seat)), content_type="application/json", headers=headers)


@router.get("/characters/{slug:character_id}/pdf", openapi_extra=_gives("application/pdf"))
def character_pdf(
    request: HttpRequest,
    character_id: str,
    document: Document = "sheet",
    paper: Paper = "a4",
    private_notes: bool = False,
) -> HttpResponse:
    """Download the character as a PDF. `X-Missing-Glyphs` lists any characters that no font has."""
    seat = _seat(request, character_id)
    return pdf_download(print_character(seat, document, paper, private_notes), seat.state.name)


@router.get("/blank-sheet", openapi_extra=_gives("application/pdf"))
def blank_sheet(request: HttpRequest, paper: Paper = "a4") -> HttpResponse:
    return pdf_download(print_blank(paper), "Emberwatch sheet")


@router.get("/campaigns/{slug:campaign_id}/pdf", openapi_extra=_gives("application/pdf"))
def party_summary(request: HttpRequest, campaign_id: str, paper: Paper = "a4") -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    return pdf_download(print_party(gm.campaign.name, party_seats(gm), paper), gm.campaign.name)


@router.get("/characters/{slug:character_id}/markdown", openapi_extra=_gives("text/markdown"))
def markdown(request: HttpRequest, character_id: str) -> HttpResponse:
    return HttpResponse(stat_block(_seat(request, character_id).sheet), content_type="text/markdown; charset=utf-8")


@router.get("/characters/{slug:character_id}/portrait", openapi_extra=_gives("image/jpeg"))
def read_portrait(request: HttpRequest, character_id: str) -> HttpResponse:
    return portraits.portrait_response(_seat(request, character_id).character)


@router.put(
    "/characters/{slug:character_id}/portrait",
    response={204: None},
    openapi_extra={"requestBody": _content("application/octet-stream")},
)
def set_portrait(request: HttpRequest, character_id: str) -> Status[None]:
    """Set the character's portrait. The body is the picture's bytes."""
    portraits.set_portrait(_seat(request, character_id).require_owner().character, request.body)
    return Status(204, None)


@router.delete("/characters/{slug:character_id}/portrait", response={204: None})
def remove_portrait(request: HttpRequest, character_id: str) -> Status[None]:
    portraits.set_portrait(_seat(request, character_id).require_owner().character, None)
    return Status(204, None)


class ShareLink(BaseModel):
    url: str


@router.put("/characters/{slug:character_id}/share", response=ShareLink)
def share(request: HttpRequest, character_id: str) -> ShareLink:
    """Return the character's share link, creating it if there is none."""
    seat = _seat(request, character_id)
    set_shared(seat, True)
    return ShareLink(url=link_for_others(request, reverse("sheets:shared", args=[seat.character.share_token])).url)


@router.delete("/characters/{slug:character_id}/share", response={204: None})
def revoke(request: HttpRequest, character_id: str) -> Status[None]:
    set_shared(_seat(request, character_id), False)
    return Status(204, None)


@router.post("/characters/{slug:character_id}/duplicate", response={201: ListedCharacter}, tags=["characters"])
def duplicate_character(request: HttpRequest, character_id: str, key: IdempotencyKey = "") -> Any:
    @contextmanager
    def copying() -> Iterator[Status[ListedCharacter]]:
        with duplicating(current_user(request), character_id) as copy:
            yield Status(201, ListedCharacter.of(copy))

    return once_when_done(request, key, character_id, copying)
