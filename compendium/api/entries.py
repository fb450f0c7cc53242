"""Finding Talents and gear, and editing the caller's own."""

from typing import Annotated, Any, Generic, Literal

from django.http import Http404, HttpRequest
from ninja import Query, Router, Schema, Status
from pydantic import BaseModel, Field

from accounts.access import current_user
from campaigns.access import member_of
from compendium import library
from compendium.books import ShelvedBook, book_for
from compendium.kinds import GEAR, TALENT, Kind, Thing
from compendium.search import PER_PAGE, search
from compendium.shelves import Shelf
from rules.emberwatch.items import Item
from rules.emberwatch.talents import Talent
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


def _book(request: HttpRequest, campaign_id: str) -> ShelvedBook:
    user = current_user(request)
    return book_for(user.pk, member_of(user, campaign_id).campaign if campaign_id else None)


def _shown(shelf: Shelf[Any], key: str) -> Any:
    """Only its author sees an item's hidden properties."""
    if key not in shelf:
        raise Http404
    thing = shelf[key]
    return thing.but(hidden=()) if isinstance(thing, Item) and not shelf.is_mine(key) else thing


def _found(request: HttpRequest, kind: Kind[Any], asked: Search) -> dict[str, Any]:
    shelf = _book(request, asked.campaign).shelf(kind)
    results = search(shelf, asked.model_dump(), per_page=asked.per_page)
    paginator = results.page.paginator
    hits = results.hits if asked.page <= paginator.num_pages else []
    return {"count": paginator.count, "pages": paginator.num_pages, "items": [_shown(shelf, h.entry.key) for h in hits]}


@router.get("/talents", response=Found[Talent])
def search_talents(request: HttpRequest, asked: Query[Search]) -> dict[str, Any]:
    return _found(request, TALENT, asked)


@router.post("/talents", response={201: Talent})
def add_talent(request: HttpRequest, talent: NewTalent) -> Status[Talent]:
    return Status(201, library.save(current_user(request), TALENT, talent))


@router.get("/talents/{key}", response=Talent)
def read_talent(request: HttpRequest, key: str, campaign: Line = "") -> Any:
    return _shown(_book(request, campaign).talents, key)


@router.put("/talents/{key}", response=Talent)
def replace_talent(request: HttpRequest, key: str, talent: NewTalent) -> Talent:
    return library.save(current_user(request), TALENT, talent, replacing=key)


@router.delete("/talents/{key}", response={204: None})
def delete_talent(request: HttpRequest, key: str) -> Status[None]:
    library.delete(current_user(request), TALENT, key)
    return Status(204, None)


@router.get("/gear", response=Found[Item])
def search_gear(request: HttpRequest, asked: Query[Search]) -> dict[str, Any]:
    return _found(request, GEAR, asked)


@router.post("/gear", response={201: Item})
def add_gear(request: HttpRequest, item: NewItem) -> Status[Item]:
    return Status(201, library.save(current_user(request), GEAR, item))


@router.get("/gear/{key}", response=Item)
def read_gear(request: HttpRequest, key: str, campaign: Line = "") -> Any:
    return _shown(_book(request, campaign).items, key)


@router.put("/gear/{key}", response=Item)
def replace_gear(request: HttpRequest, key: str, item: NewItem) -> Item:
    return library.save(current_user(request), GEAR, item, replacing=key)


@router.delete("/gear/{key}", response={204: None})
def delete_gear(request: HttpRequest, key: str) -> Status[None]:
    library.delete(current_user(request), GEAR, key)
    return Status(204, None)
