"""The one search behind the compendium, the library, the pickers and the API."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Generic, Self

from django.core.paginator import Page, Paginator

from compendium.catalogues import Catalogue, Offer
from compendium.keys import folded, in_order, name_from
from compendium.kinds import Card, Kind, Thing
from rules.aliases import renamed_argument
from rules.emberwatch.talents.prerequisites import Attainments, in_words, is_met, talent_keys
from rules.emberwatch.talents.starter import animal_names
from rules.emberwatch.talents.talent import TakenTalent, Talent, check_takeable
from rules.values import LONGEST_LINE, Refusal

PER_PAGE = 24
MOST_WORDS = 10
MOST_FILTER_CHOICES = 200
SOURCES = {"book": "The book", "starter": "Starter set", "homebrew": "Homebrew", "mine": "My library"}


@dataclass(frozen=True)
class Query:
    q: str = ""
    type: str = ""
    tag: str = ""
    source: str = ""
    # If set, list only Talents that the character can take now.
    ready: str = ""
    page: str = ""

    @classmethod
    def read(cls, params: Mapping[str, Any]) -> Self:
        return cls(**{field.name: str(params.get(field.name, "")).strip()[:LONGEST_LINE] for field in fields(cls)})

    @property
    def words(self) -> list[str]:
        return [word for word in (word.lstrip("#") for word in folded(self.q).split()) if word][:MOST_WORDS]

    @property
    def narrows(self) -> bool:
        return any((self.q, self.type, self.tag, self.source, self.ready))


@dataclass(frozen=True)
class Hit(Generic[Thing]):
    entry: Thing
    mine: bool = False
    suggested: bool = False
    # The names of its prerequisites.
    requires: Sequence[str] = ()
    # Why the character cannot take it now.
    refusal: Refusal | None = None
    # The names of the Talents that it opens the way to.
    leads_to: Sequence[str] = ()
    suits_skills: bool = False


@dataclass(frozen=True)
class Results(Generic[Thing]):
    kind: Kind[Thing]
    query: Query
    page: Page[Offer]
    hits: list[Hit[Thing]]
    # What the filters offer.
    types: list[str]
    tags: list[str]
    sources: dict[str, str]
    for_character: bool
    # The query string's other fields, which a new search keeps.
    kept: list[tuple[str, str]]


@renamed_argument("shelf", "catalogue")
def search(
    catalogue: Catalogue[Thing],
    params: Mapping[str, Any],
    *,
    only: Callable[[Card], bool] | None = None,
    mine: bool = False,
    held: Sequence[TakenTalent] | None = None,
    character: Attainments | None = None,
    species: str = "",
    for_skills: Sequence[str] = (),
    per_page: int = PER_PAGE,
) -> Results[Thing]:
    """Search and filter the Talents or gear on offer, and return one page.

    The best name matches come first, then what suits `species`, then what follows from a Talent that is `held`, then
    the keys in `for_skills`. Other animals' Talents come last. It takes two queries, and one for a campaign's bans.
    """
    query, animals = Query.read(params), animal_names(species)
    everything = catalogue.offers(query.words)
    offers = [offer for offer in everything.values() if (only is None or only(offer.card)) and (offer.mine or not mine)]
    times_held = Counter(taken.talent.key for taken in held or ())

    def suits(card: Card) -> bool:
        return not animals.isdisjoint(map(str.casefold, card.suits))

    def ready(card: Card) -> bool:
        has_room = times_held[card.key] < card.max_times
        return has_room and all(is_met(each, times_held, character) for each in card.requires)

    def place(card: Card) -> int:
        if suits(card):
            return 0
        if times_held and any(key in times_held for key in talent_keys(card.requires)):
            return 1
        if card.key in for_skills:
            return 2
        return 4 if animals and card.suits else 3

    found = [offer for offer in _filtered(offers, query) if not (query.ready and held is not None) or ready(offer.card)]
    phrase = " ".join(query.words)
    found.sort(key=lambda each: (_distance(each.card, phrase), place(each.card), in_order(each.card.sort_name)))
    page: Page[Offer] = Paginator(found, per_page).get_page(query.page)
    catalogue.load(_with_prerequisites(page))

    leads_to = _leads_to(everything.values()) if held is not None else {}
    hits = []
    for offer in page:
        if entry := catalogue.get(offer.card.key):  # It may have been deleted between the two queries.
            refusal = None
            if held is not None and isinstance(entry, Talent):
                refusal = check_takeable(entry, held, catalogue, character)
            needs, opens = prerequisite_names(entry, catalogue), leads_to.get(entry.key, ())
            hits.append(Hit(entry, offer.mine, suits(offer.card), needs, refusal, opens, entry.key in for_skills))
    present = {offer.card.source for offer in offers} | {"mine" for offer in offers if offer.mine}
    return Results(
        catalogue.kind,
        query,
        page,
        hits,
        types=_commonest(name for offer in offers for name in offer.card.types),
        tags=_commonest(name for offer in offers for name in offer.card.tags),
        sources={key: name for key, name in SOURCES.items() if key in present},
        for_character=held is not None,
        kept=[(name, params[name]) for name in params if name not in Query.__annotations__],
    )


def prerequisite_names(entry: object, known: Mapping[str, Any]) -> list[str]:
    needs = entry.requires if isinstance(entry, Talent) else ()
    return [in_words(each, lambda key: known[key].name if key in known else name_from(key)) for each in needs]


def _leads_to(offers: Iterable[Offer]) -> dict[str, list[str]]:
    """Map each Talent's key to the names of the Talents that have it as a prerequisite."""
    names: dict[str, list[str]] = {}
    for offer in offers:
        for key in talent_keys(offer.card.requires):
            names.setdefault(key, []).append(offer.card.name)
    return names


def _with_prerequisites(offers: Iterable[Offer]) -> list[str]:
    return [key for offer in offers for key in (offer.card.key, *talent_keys(offer.card.requires))]


def _filtered(offers: list[Offer], query: Query) -> list[Offer]:
    found = [offer for offer in offers if offer.matches]
    if query.type:
        found = [offer for offer in found if query.type.casefold() in map(str.casefold, offer.card.types)]
    if query.tag:
        found = [offer for offer in found if query.tag.casefold() in map(str.casefold, offer.card.tags)]
    if query.source:
        found = [offer for offer in found if query.source in (offer.card.source, offer.mine and "mine")]
    return found


def _distance(card: Card, phrase: str) -> int:
    return 0 if card.sort_name.startswith(phrase) else 1 if phrase in card.sort_name else 2


def _commonest(names: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for name, _ in Counter(names).most_common(MOST_FILTER_CHOICES):
        spellings.setdefault(name.casefold(), name)
    return sorted(spellings.values(), key=folded)
