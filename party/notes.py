"""Writing and revealing the GM's pages of notes."""

from typing import Annotated

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from pydantic import AfterValidator

from accounts.models import User
from campaigns.models import Member
from campaigns.prose import StaleEdit
from characters.locking import locked_gm
from common import limits
from common.events import publish
from party.models import NotePage
from rules.values import Name, Value, Whole, storable


class PageEdit(Value):
    """What is left out stays as it is."""

    title: Name | None = None
    text: Annotated[str, AfterValidator(storable)] | None = None
    revealed: bool | None = None
    # If given, a change to the text is refused once the page has moved on from it.
    revision: Whole | None = None


def pages_for(member: Member) -> QuerySet[NotePage]:
    pages = NotePage.objects.filter(campaign=member.campaign_id)
    return pages if member.is_gm else pages.filter(revealed=True)


@transaction.atomic
def write(user: User, campaign_id: str, edit: PageEdit, page_id: str | None = None) -> NotePage:
    gm = locked_gm(user, campaign_id)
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
    # Players are not even told that a private page was written.
    publish(gm.campaign.topic if was_revealed or page.revealed else user.topic)
    return page


@transaction.atomic
def delete(user: User, campaign_id: str, page_id: str) -> NotePage:
    gm = locked_gm(user, campaign_id)
    page = get_object_or_404(pages_for(gm), pk=page_id)
    page.delete()
    publish(gm.campaign.topic if page.revealed else user.topic)
    return page
