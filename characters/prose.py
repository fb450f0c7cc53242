"""A character's concept and notes, which lie outside the ledger."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from django.db import transaction
from django.http import Http404

from characters.access import Seat
from characters.models import Character, Passage
from characters.writing import lock_character
from common import limits
from common.events import publish
from rules.emberwatch.definitions import listed, one_of
from rules.values import Refusal, Refused, storable


class ProseField(NamedTuple):
    label: str
    help: str
    readers: Literal["anyone", "gm", "owner"]


CONCEPT = {
    "shaped": ProseField("What shaped them?", "A home, a loss, a lesson learned the hard way.", "anyone"),
    "drives": ProseField("What drives them?", "What they want, what they fear, what they will never do.", "anyone"),
    "matters": ProseField("Who matters to them?", "A teacher, a rival, someone left behind.", "anyone"),
    "fits": ProseField("Where do they fit?", "Why they are part of this story.", "anyone"),
}
NOTES = {
    "notes": ProseField("Notes for you and the GM", "Other players never see these.", "gm"),
    "private": ProseField("Private notes", "Nobody else sees these, not even the GM.", "owner"),
}
FIELDS = CONCEPT | NOTES
FieldName = Annotated[str, one_of(FIELDS, "prose field"), listed(FIELDS)]


class StaleEdit(Refused):
    """A refusal because someone saved this field after the edit began. Nothing was overwritten."""

    def __init__(self, saved: Passage) -> None:
        label = FIELDS[saved.field].label
        super().__init__(Refusal("stale_edit", f"“{label}” was changed elsewhere. Combine the two and save again."))
        self.saved = saved


def readable(seat: Seat) -> dict[str, Passage]:
    """Return each field of prose that this user may read, blank ones included."""
    allowed = {"anyone": True, "gm": seat.may_act, "owner": seat.is_owner}
    saved = {passage.field: passage for passage in seat.character.passages.all()}
    return {name: saved.get(name) or Passage(field=name) for name, field in FIELDS.items() if allowed[field.readers]}


def _checked(field: str, text: str) -> str:
    if field not in FIELDS:
        raise Http404
    text = text.replace("\r\n", "\n")
    limits.PASSAGE.check(0, len(text))
    try:
        return storable(text)
    except ValueError as error:
        raise Refused(Refusal("invalid", f"“{FIELDS[field].label}” was not saved: {error}.")) from error


@transaction.atomic
def save(seat: Seat, field: str, text: str, revision: int) -> Passage:
    """Save one field of prose, or raise StaleEdit if it has changed since `revision`."""
    character, text = seat.require_owner().character, _checked(field, text)
    lock_character(character.pk)
    passage = character.passages.filter(field=field).first() or Passage(character=character, field=field)
    if passage.text != text:
        if passage.revision != revision:
            raise StaleEdit(passage)
        passage.text, passage.revision = text, revision + 1
        passage.save()
        if FIELDS[field].readers != "owner":
            publish(f"character:{character.pk}")
    return passage


def begin(character: Character, texts: Mapping[str, str]) -> None:
    """Store the first prose of a new character."""
    written = [(field, _checked(field, text)) for field, text in texts.items() if text]
    Passage.objects.bulk_create(
        Passage(character=character, field=field, text=text, revision=1) for field, text in written
    )
