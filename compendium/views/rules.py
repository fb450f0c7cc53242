"""The drawer that looks up a rule, a Condition, a skill, gear or a Talent without leaving the page."""

from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from compendium.books import SearchableBook
from compendium.keys import folded
from compendium.kinds import KINDS, Kind
from compendium.reference import ARTICLES, SECTIONS, Article, look_up
from compendium.search import Hit, Query, search
from compendium.views.browse import book_asked_for

SHOWN_OF_EACH = 4


class Group(NamedTuple):
    title: str
    first_name: str
    found: list[Article] | list[Hit[Any]]
    # None for articles.
    kind: Kind[Any] | None = None


@login_not_required
@require_safe
def rules(request: HttpRequest, key: str = "") -> HttpResponse:
    """Show search results, one rule card, or all cards."""
    if key and key not in ARTICLES:
        raise Http404
    book, query = book_asked_for(request), Query(q=Query.read(request.GET).q)
    context = {
        "query": query,
        "campaign_id": request.GET.get("campaign"),
        "card": ARTICLES.get(key),
        "articles": ARTICLES,
        "cards": SECTIONS["rules"].articles,
    }
    return render(request, "compendium/rules.html", context | {"groups": _found(book, query) if query.words else ()})


def _found(book: SearchableBook, query: Query) -> list[Group]:
    """Search every section and catalogue, and group the results. A group led by an exact name match comes first."""
    groups = [
        Group(section.title, articles[0].name, articles[:SHOWN_OF_EACH])
        for section in SECTIONS.values()
        if (articles := look_up(section, query))
    ]
    for kind in KINDS.values():
        if hits := search(book.catalogue(kind), {"q": query.q}, per_page=SHOWN_OF_EACH).hits:
            groups.append(Group(kind.title, hits[0].entry.name, hits, kind))
    return sorted(groups, key=lambda group: folded(group.first_name) != " ".join(query.words))
