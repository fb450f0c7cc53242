"""API routes for finding Talents and gear, and for editing the caller's own."""

from typing import Annotated, Any, Generic, Literal

from django.http import Http404, HttpRequest
from ninja import Query, Router, Schema, Status
from pydantic import BaseModel, Field

from accounts.access import current_user
from campaigns.access import member_of
from compendium import library
from compendium.books import SearchableBook, book_for
from compendium.catalogues import Catalogue
from compendium.kinds import GEAR, TALENT, Kind, Thing
from compendium.search import PER_PAGE, search
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item
from rules.values import Line, Name

router = Router()


class Search(Schema):
    q: Line = ""
    type: Line = ""
    tag: Line = ""
    source: Literal["", "book", "starter", "homebrew", "mine"] = ""
    page: Annotated[int, Field(ge=1, le=10**6)] = 1
    per_page: Annotated[int, Field(ge=1, le=200)] = PER_PAGE
    campaign: Annotated[Line, Field(description="Search what is on offer in this campaign.")] = ""


class Found(BaseModel, Generic[Thing]):
    count: int
    pages: int
    items: list[Thing]


class NewTalent(Talent):
    # The key comes from the name, and the source is always homebrew.
    key: Name = "ignored"


class NewItem(Item):
    key: Name = "ignored"


def _book(request: HttpRequest, campaign_id: str) -> SearchableBook:
    user = current_user(request)
    return book_for(user.pk, member_of(user, campaign_id).campaign if campaign_id else None)


def _shown(catalogue: Catalogue[Any], key: str) -> Any:
    """Return an entry as the caller may see it: only its author sees an item's hidden properties."""
    if key not in catalogue:
        raise Http404
    thing = catalogue[key]
    return thing.but(hidden=()) if isinstance(thing, Item) and not catalogue.is_mine(key) else thing


def _add_routes(kind: Kind[Any], found: Any, new: Any) -> None:
    """Register the five routes that Talents and gear each have: search, read, create, replace and delete."""
    listing, one, noun = f"/{kind.key}", f"/{kind.key}/{{key}}", kind.noun.lower()

    def named(verb: str, what: str = noun) -> dict[str, Any]:
        return {"operation_id": f"{verb}_{what}", "url_name": f"{verb}_{what}", "summary": f"{verb} {what}".title()}

    @router.get(listing, response=found, **named("search", kind.key))
    def find(request: HttpRequest, asked: Query[Search]) -> dict[str, Any]:
        catalogue = _book(request, asked.campaign).catalogue(kind)
        results = search(catalogue, asked.model_dump(), per_page=asked.per_page)
        count, pages = results.page.paginator.count, results.page.paginator.num_pages
        items = [_shown(catalogue, hit.entry.key) for hit in results.hits] if asked.page <= pages else []
        return {"count": count, "pages": pages, "items": items}

    @router.post(listing, response={201: kind.value}, **named("add"))
    def add(request: HttpRequest, entry: new) -> Status[Any]:
        return Status(201, library.save(current_user(request), kind, entry))

    @router.get(one, response=kind.value, **named("read"))
    def read(request: HttpRequest, key: str, campaign: Line = "") -> Any:
        return _shown(_book(request, campaign).catalogue(kind), key)

    @router.put(one, response=kind.value, **named("replace"))
    def replace(request: HttpRequest, key: str, entry: new) -> Any:
        return library.save(current_user(request), kind, entry, replacing=key)

    @router.delete(one, response={204: None}, **named("delete"))
    def delete(request: HttpRequest, key: str) -> Status[None]:
        library.delete(current_user(request), kind, key)
        return Status(204, None)


_add_routes(TALENT, Found[Talent], NewTalent)
_add_routes(GEAR, Found[Item], NewItem)
