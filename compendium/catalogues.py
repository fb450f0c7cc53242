"""The Talents, or the gear, on offer to one user in one campaign. Nothing is read until it is asked for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast
from pydantic_core import from_json

from common.queries import prepared
from compendium.kinds import Card, Kind, Thing, card_for, searchable_text
from compendium.models import Ban, Entry, Overruled, Share
from rules import formats

# Where two entries have one key, the lower rank wins. In a campaign only a shared library overrules the book.
SHARED, BOOK, OWN, STARTER = range(4)
# An entry's key, data, version and owner, and whether it is shared.
Row = tuple[str, Any, int, int, bool]


class Offer(NamedTuple):
    card: Card
    rank: int
    mine: bool
    # Whether it holds all the words searched for.
    matches: bool


class Catalogue(Mapping[str, Thing]):
    def __init__(self, kind: Kind[Thing], owner_id: int | None, campaign_id: str | None, starter: bool = True) -> None:
        self.kind: Kind[Thing] = kind
        self.owner_id, self.campaign_id = owner_id, campaign_id
        self._built_in: dict[str, Thing] = {**(kind.starter if starter else {}), **kind.book}
        self._loaded: dict[str, Thing | None] = {}
        self._mine: set[str] = set()

    def __getitem__(self, key: str) -> Thing:
        self.load([key])
        if (thing := self._loaded[key]) is None:
            raise KeyError(key)
        return thing

    def __iter__(self) -> Iterator[str]:
        """Iterate over the keys, loading every entry in one query, as a caller that iterates wants them too."""
        return iter(self._everything)

    def __len__(self) -> int:
        return len(self._everything)

    def load(self, keys: Iterable[str]) -> None:
        """Fetch the entries with these keys in one query, so that looking them up takes none."""
        if wanted := {key for key in keys if key not in self._loaded}:
            # Few libraries overrule the book, so asking about all of it at once costs next to nothing.
            wanted |= self._built_in.keys() - self._loaded.keys()
            self._fetch(self._rows_with(wanted), wanted)

    def is_mine(self, key: str) -> bool:
        return key in self and key in self._mine

    def offers(self, words: Sequence[str] = ()) -> dict[str, Offer]:
        """Return an offer for each entry that is not banned, marking those that match the folded `words`.

        It takes one query.
        """
        found = {
            key: Offer(card, self._built_in_rank(key), False, all(word in text for word in words))
            for key, (card, text) in _built_in_index(self.kind).items()
            if key in self._built_in
        }
        holds_words = _flag(Q(*(Q(text__contains=word) for word in words))) if words else Value(True)
        # Django's own decoding of a JSON column would be most of the cost of a search.
        entries = self._entries().annotate(json=Cast("card", TextField()), matches=holds_words)
        for json, owner_id, shared, matches in entries.values_list("json", "owner_id", "shared", "matches"):
            card, rank = Card._make(formats.read("search card", from_json(json))), SHARED if shared else OWN
            if card.key not in found or rank < found[card.key].rank:
                found[card.key] = Offer(card, rank, owner_id == self.owner_id, matches)
        return {key: offer for key, offer in found.items() if key not in self.banned}

    @cached_property
    def banned(self) -> frozenset[str]:
        return frozenset(_bans(self.campaign_id, self.kind.key) if self.campaign_id else ())

    @cached_property
    def _everything(self) -> list[str]:
        self._fetch(_rows(self._entries()), self._built_in)
        return sorted(key for key, thing in self._loaded.items() if thing is not None)

    def _built_in_rank(self, key: str) -> int:
        return BOOK if key in self.kind.book else STARTER

    def _entries(self) -> QuerySet[Any]:
        entries = _entries_of(self.kind.key, self.owner_id or 0, self.campaign_id or None)
        return entries if self.owner_id or self.campaign_id else entries.none()

    def _rows_with(self, keys: Iterable[str]) -> list[Row]:
        if self.campaign_id:
            return _rows_in_campaign(self.kind.key, self.owner_id or 0, self.campaign_id, *keys)
        return _own_rows(self.kind.key, self.owner_id, *keys) if self.owner_id else []

    def _fetch(self, rows: Iterable[Row], keys: Iterable[str]) -> None:
        ranks: dict[str, int] = {}
        for key in keys:
            self._loaded[key] = self._built_in.get(key)
            if key in self._built_in:
                ranks[key] = self._built_in_rank(key)
        winners = {}
        for key, data, version, owner_id, shared in rows:
            if (rank := SHARED if shared else OWN) < ranks.get(key, STARTER):
                ranks[key], winners[key] = rank, (data, version, owner_id)
        for key, (data, version, owner_id) in winners.items():
            self._loaded[key] = self.kind.read(data, version)
            if owner_id == self.owner_id:
                self._mine.add(key)
        self._loaded |= dict.fromkeys(self.banned)


def _entries_of(kind: str, owner_id: int, campaign_id: str | None) -> QuerySet[Any]:
    own = Q(owner_id=owner_id)
    # Outside a campaign the owner is their own GM, so their library ranks as a shared one.
    shared = own if campaign_id is None else _shared_with(campaign_id)
    return Entry.objects.filter(own | shared, kind=kind).annotate(shared=_flag(shared)).order_by("owner_id")


def _shared_with(campaign_id: str) -> Q:
    sharers = Share.objects.filter(campaign_id=campaign_id).values("owner_id")
    overruled = Overruled.objects.filter(
        share__campaign_id=campaign_id, share__owner_id=OuterRef("owner_id"), kind=OuterRef("kind"), key=OuterRef("key")
    )
    return Q(owner_id__in=sharers) & ~Q(Exists(overruled))


def _rows(entries: QuerySet[Any]) -> "QuerySet[Any, Row]":
    return entries.values_list("key", "data", "format", "owner_id", "shared")


@prepared
def _own_rows(kind: str, owner_id: int, *keys: str) -> "QuerySet[Any, Row]":
    return _rows(_entries_of(kind, owner_id, None).filter(key__in=keys))


@prepared
def _rows_in_campaign(kind: str, owner_id: int, campaign_id: str, *keys: str) -> "QuerySet[Any, Row]":
    return _rows(_entries_of(kind, owner_id, campaign_id).filter(key__in=keys))


@prepared
def _bans(campaign_id: str, kind: str) -> "QuerySet[Any, str]":
    return Ban.objects.filter(campaign_id=campaign_id, kind=kind).values_list("key", flat=True)


def _flag(condition: Q) -> ExpressionWrapper[Any]:
    return ExpressionWrapper(condition, output_field=BooleanField())


@cache
def _built_in_index(kind: Kind[Any]) -> dict[str, tuple[Card, str]]:
    return {key: (card_for(thing), searchable_text(thing)) for key, thing in {**kind.book, **kind.starter}.items()}
