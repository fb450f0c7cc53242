"""API routes for the GM's pages of notes."""

from django.http import HttpRequest
from ninja import Router, Schema, Status

from accounts.access import current_user
from campaigns.access import member_of
from party import notes
from party.models import NotePage

router = Router(tags=["campaigns"])

PAGES = "/campaigns/{slug:campaign_id}/note-pages"


class ShownPage(Schema):
    id: str
    title: str
    text: str
    revealed: bool
    revision: int


@router.get(PAGES, response=list[ShownPage])
def list_note_pages(request: HttpRequest, campaign_id: str) -> list[NotePage]:
    """List the campaign's pages of notes. Players get only those that are revealed."""
    return notes.readable_by(member_of(current_user(request), campaign_id))


@router.post(PAGES, response={201: ShownPage})
def write_note_page(request: HttpRequest, campaign_id: str, edit: notes.PageEdit) -> Status[NotePage]:
    return Status(201, notes.write(current_user(request), campaign_id, edit))


@router.patch(PAGES + "/{slug:page_id}", response=ShownPage)
def change_note_page(request: HttpRequest, campaign_id: str, page_id: str, edit: notes.PageEdit) -> NotePage:
    return notes.write(current_user(request), campaign_id, edit, page_id)


@router.delete(PAGES + "/{slug:page_id}", response={204: None})
def delete_note_page(request: HttpRequest, campaign_id: str, page_id: str) -> Status[None]:
    notes.delete(current_user(request), campaign_id, page_id)
    return Status(204, None)
