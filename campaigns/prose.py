"""Reads and saves a campaign's Hook (its pitch to the players) and the GM's notes.

Each field is saved by itself, and a stale edit overwrites nothing.
"""

import zlib
from typing import NamedTuple

from django.db import transaction
from django.http import Http404

from campaigns.models import Campaign, GmNotes, Member
from common import limits
from common.events import publish
from rules.values import Refusal, Refused, storable

NOTES = "notes"
HOOK = {
    "pitch": ("The opening", "A few paragraphs that draw the players in. Leave most of it unexplained."),
    "tone": ("Tone", "What kind of game it is, and how it should feel at the table."),
    "themes": ("Themes", "The genre, and what the story keeps coming back to."),
    "conflicts": ("Conflicts", "What is stirring in the world as play begins."),
    "character_fit": ("Character fit", "Who would belong in this story, and why they would come."),
}
FIELDS = HOOK | {NOTES: ("GM’s notes", "Only this campaign’s GMs see these, unless you reveal them.")}


class Passage(NamedTuple):
    field: str
    text: str
    # The GM's own title for the notes.
    title: str = ""

    @property
    def label(self) -> str:
        return self.title or FIELDS[self.field][0]

    @property
    def help(self) -> str:
        return FIELDS[self.field][1]

    @property
    def revision(self) -> int:
        """A checksum of the text, by which a stale edit is detected. It is 0 for no text."""
        return zlib.crc32(self.text.encode()) >> 2


class StaleEdit(Refused):
    def __init__(self, label: str) -> None:
        super().__init__(Refusal("stale_edit", f"“{label}” was changed elsewhere. Combine the two and save again."))


def hook_of(campaign: Campaign) -> list[Passage]:
    return [Passage(field, getattr(campaign, field)) for field in HOOK]


def notes_of(gm: Member) -> Passage:
    row = GmNotes.objects.filter(campaign=gm.campaign).first() or GmNotes()
    return Passage(NOTES, row.text, row.title)


def publish_notes(campaign: Campaign, *, to_players: bool) -> None:
    """Tells the open pages of a change to the notes. Players are not even told that a private page was written."""
    if to_players:
        publish(campaign.topic)
    else:
        publish(*(member.user.topic for member in campaign.members.filter(is_gm=True).select_related("user")))


@transaction.atomic
def save(gm: Member, field: str, text: str, revision: int) -> Passage:
    """Save one field of the Hook or the GM's notes, unless it has changed since `revision`."""
    if field not in FIELDS:
        raise Http404
    edited = Passage(field, text.replace("\r\n", "\n"))
    (limits.PASSAGE if field == NOTES else limits.HOOK).check(0, len(edited.text))
    try:
        storable(edited.text)
    except ValueError as error:
        raise Refused(Refusal("invalid", f"The text was not saved: {error}.")) from error
    rows = Campaign.objects.filter(pk=gm.campaign_id)
    campaign = rows.select_for_update(no_key=True).get()
    stored = notes_of(gm) if field == NOTES else Passage(field, getattr(campaign, field))
    if stored.text == edited.text:
        return stored
    if stored.revision != revision:
        raise StaleEdit(stored.label)
    if field == NOTES:
        notes, _ = GmNotes.objects.update_or_create(campaign=campaign, defaults={"text": edited.text})
        publish_notes(campaign, to_players=notes.revealed)
    else:
        rows.update(**{field: edited.text})
        publish(campaign.topic)
    return edited
