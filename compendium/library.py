"""Reading and writing one user's homebrew. Every change to an Entry is made here."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from accounts.models import User
from common import limits
from compendium import clashes
from compendium.catalogues import Catalogue
from compendium.keys import folded, in_order, key_for
from compendium.kinds import TALENT, Card, Kind, Thing, card_for
from compendium.models import Entry
from compendium.prerequisites import refuse_cycles
from rules.emberwatch.homebrew import inconsistency
from rules.emberwatch.talents.talent import Talent, as_homebrew
from rules.values import Refusal, Refused


def own_entries(owner: User, kind: Kind[Thing]) -> dict[str, Thing]:
    things = [kind.read(*stored) for stored in _rows(owner, kind).values_list("data", "format")]
    return {thing.key: thing for thing in sorted(things, key=lambda thing: in_order(folded(thing.name)))}


def own_entry(owner: User, kind: Kind[Thing], key: str) -> Thing:
    if entry := _rows(owner, kind).filter(key=key).first():
        return kind.read(entry.data, entry.format)
    raise Http404


def cards_for(owner: User, kind: Kind[Any]) -> dict[str, Card]:
    """Return a card for each of the user's own entries, laid over the book's and the starter set."""
    return {key: offer.card for key, offer in Catalogue(kind, owner.pk, None).offers().items()}


def lock(owner: User) -> None:
    """Lock the user's library. Two edits at once could otherwise make a cycle between them, or take one key."""
    User.objects.select_for_update(no_key=True).filter(pk=owner.pk).first()


@transaction.atomic
def save(owner: User, kind: Kind[Thing], thing: Thing, *, replacing: str | None = None, beside: str = "") -> Thing:
    """Add an entry, or replace the one with the key `replacing`.

    An entry with the name of one of the book's takes its place, unless it was made to stand `beside` that key.
    """
    lock(owner)
    cards: dict[str, Card] = cards_for(owner, kind)
    own = own_keys(owner, kind)
    if replacing is not None and replacing not in own:
        raise Http404
    namesakes = {key for key, card in cards.items() if card.name.casefold() == thing.name.casefold()}
    if (namesakes & own) - {replacing}:
        raise Refused(Refusal("name_taken", f"Your library already has {thing.name}. Edit that, or use another name."))
    key = replacing or next(iter(namesakes - {beside}), "") or free_key(thing.name, {*cards, *kind.starter, beside})
    thing = as_kept(thing.but(key=key))
    store(owner, kind, [thing])
    return thing


def as_kept(thing: Thing) -> Thing:
    """Return the entry with its `source` set as a library stores it."""
    return as_homebrew(thing) if isinstance(thing, Talent) else thing.but(source="homebrew")


def own_keys(owner: User, kind: Kind[Any]) -> set[str]:
    return set(_rows(owner, kind).values_list("key", flat=True))


def free_key(name: str, taken: Iterable[str]) -> str:
    key = key_for(name)
    return key if key not in taken else next(f"{key}-{n}" for n in count(2) if f"{key}-{n}" not in taken)


def store(owner: User, kind: Kind[Thing], things: Sequence[Thing]) -> None:
    """Add entries to the library, or replace those with the same key. The caller holds the lock."""
    check(owner, kind, things)
    Entry.objects.bulk_create(
        [Entry(owner=owner, kind=kind.key).hold(thing) for thing in things],
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["owner", "kind", "key"],
        update_fields=["format", "data", "card", "text"],
    )


def check(owner: User, kind: Kind[Thing], things: Sequence[Thing]) -> None:
    """Refuse entries that are inconsistent, pass the library's limit or make a cycle of prerequisites."""
    for thing in things:
        if fault := inconsistency(thing):
            raise Refused(Refusal("invalid", f"{thing.name}: {fault}"))
    cards = cards_for(owner, kind) | {thing.key: card_for(thing) for thing in things}
    limits.LIBRARY.check(len(own_keys(owner, kind) | {thing.key for thing in things}), adding=0)
    if kind is TALENT:
        refuse_cycles(cards)


def delete(owner: User, kind: Kind[Any], key: str) -> None:
    """Delete an entry from the library. Characters keep their copies."""
    if not _rows(owner, kind).filter(key=key).delete()[0]:
        raise Http404
    clashes.forget(owner, kind, [key])


def _rows(owner: User, kind: Kind[Any]) -> QuerySet[Entry]:
    return Entry.objects.filter(owner=owner, kind=kind.key)
