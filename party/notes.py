"""Writing and revealing the GM's pages of notes."""

from typing import Annotated

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from pydantic import AfterValidator

from accounts.models import User
from campaigns import prose
from campaigns.models import GmNotes, Member
from campaigns.prose import StaleEdit
from characters.locking import locked_gm
from common import limits
from party.models import NotePage
from rules.values import Name, Value, Whole, refuse, storable

# The id of the page that every campaign has.
FIRST = "first"


class PageEdit(Value):
    """Changes to a page of notes. Fields that are left out stay as they are."""

    title: Name | None = None
    text: Annotated[str, AfterValidator(storable)] | None = None
    revealed: bool | None = None
    # The revision that the edit began from. If given, new text is refused when the page has a different one.
    revision: Whole | None = None


def pages_for(member: Member) -> QuerySet[NotePage]:
    pages = NotePage.objects.filter(campaign=member.campaign_id)
    return pages if member.is_gm else pages.filter(revealed=True)


def first_page(member: Member) -> NotePage:
    """The campaign's `GmNotes` in the shape of any other page, to be shown and never saved."""
    row = GmNotes.objects.filter(campaign=member.campaign_id).first() or GmNotes()
    revision = prose.Passage(prose.NOTES, row.text).revision
    return NotePage(pk=FIRST, title=row.title, text=row.text, revealed=row.revealed, revision=revision)


def readable_by(member: Member) -> list[NotePage]:
    return [page for page in (first_page(member), *pages_for(member)) if member.is_gm or page.revealed]


def _write_first(gm: Member, edit: PageEdit) -> NotePage:
    before = first_page(gm)
    if edit.text is not None:
        prose.save(gm, prose.NOTES, edit.text, before.revision if edit.revision is None else edit.revision)
    heading = edit.model_dump(include={"title", "revealed"}, exclude_none=True)
    row, _ = GmNotes.objects.update_or_create(campaign=gm.campaign, defaults=heading)
    prose.publish_notes(gm.campaign, to_players=before.revealed or row.revealed)
    return first_page(gm)


@transaction.atomic
def write(user: User, campaign_id: str, edit: PageEdit, page_id: str | None = None) -> NotePage:
    gm = locked_gm(user, campaign_id)
    if page_id == FIRST:
        return _write_first(gm, edit)
    if page_id is None:
        limits.NOTE_PAGES.check(pages_for(gm).count())
    page = get_object_or_404(pages_for(gm), pk=page_id) if page_id else NotePage(campaign=gm.campaign)
    was_revealed = page.revealed
    if edit.text is not None and (text := edit.text.replace("\r\n", "\n")) != page.text:
        limits.PASSAGE.check(0, len(text))
        if edit.revision not in (None, page.revision):
            raise StaleEdit(page.title)
        page.text, page.revision = text, page.revision + 1
    page.title = edit.title or page.title or "Untitled"
    page.revealed = was_revealed if edit.revealed is None else edit.revealed
    page.save()
    prose.publish_notes(gm.campaign, to_players=was_revealed or page.revealed)
    return page


@transaction.atomic
def delete(user: User, campaign_id: str, page_id: str) -> NotePage:
    gm = locked_gm(user, campaign_id)
    if page_id == FIRST:
        refuse("first_page", "The first page cannot be deleted. Empty it instead.")
    page = get_object_or_404(pages_for(gm), pk=page_id)
    page.delete()
    prose.publish_notes(gm.campaign, to_players=page.revealed)
    return page
