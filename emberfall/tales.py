"""The tales that a user can play: the built-in ones, and those that they uploaded."""

from collections.abc import Mapping

from django.db import transaction
from django.http import Http404
from pydantic import BaseModel

from accounts.models import User
from common import limits
from common.events import publish
from emberfall.models import OwnTale, SavedParty
from ledger.writer import lock
from rules.emberfall.definitions import own_key
from rules.emberfall.tales.checking import TALES, read_tale
from rules.emberfall.tales.format import Tale
from rules.values import Refusal, refuse

# A party carries a copy of its tale in its state, so a tale must stay small.
MOST_BYTES = 100_000


class ListedTale(BaseModel):
    key: str
    name: str
    kind: str
    blurb: str
    # Uploaded by the user. The others come with the game, and are unofficial.
    own: bool


def listed(owner_id: int) -> list[ListedTale]:
    ours = [ListedTale(key=key, name=t.name, kind=t.kind, blurb=t.blurb, own=False) for key, t in TALES.items()]
    rows = OwnTale.objects.filter(owner=owner_id).order_by("name").values("key", "name", "kind", "blurb")
    return ours + [ListedTale(**row, own=True) for row in rows]


def tales_to_search(owner_id: int, key: str) -> Mapping[str, Tale]:
    """Return the owner's uploaded tale with this key, as a mapping of one, or else all of the built-in tales."""
    own = OwnTale.objects.filter(owner=owner_id, key=key).last()
    return {key: read_tale(own.source)} if own else TALES


def _refresh_parties(owner: User) -> None:
    for saved in SavedParty.objects.filter(owner=owner, deleted=None).only("pk"):
        publish(saved.topic)


def upload(user: User, data: bytes) -> ListedTale:
    """Check a tale and keep it, in place of any that has its name."""
    if len(data) > MOST_BYTES:
        raise limits.TooLarge(Refusal("too_large", f"A tale can be at most {MOST_BYTES // 1000} kB."))
    try:
        source = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        refuse("damaged", "The tale is not UTF-8 text. Save it as UTF-8 and try again.")
    tale = read_tale(source)
    fields = {"key": own_key(tale.name), "name": tale.name, "kind": tale.kind, "blurb": tale.blurb}
    with transaction.atomic():
        lock(User.objects.filter(pk=user.pk))
        user.emberfall_tales.filter(key=fields["key"]).delete()
        limits.EMBERFALL_TALES.check(user.emberfall_tales.count())
        user.emberfall_tales.create(source=source, **fields)
        _refresh_parties(user)
    return ListedTale(**fields, own=True)


def delete(user: User, key: str) -> None:
    if not user.emberfall_tales.filter(key=key).delete()[0]:
        raise Http404
    _refresh_parties(user)
