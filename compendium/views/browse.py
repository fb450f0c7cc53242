"""The compendium's pages. The book's entries and the starter set are open to all; signing in adds one's own."""

from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from accounts.access import current_user
from campaigns.access import member_of
from campaigns.models import Campaign, Member
from compendium.books import SearchableBook, book_for
from compendium.catalogues import Catalogue
from compendium.kinds import KINDS, TALENT
from compendium.prerequisites import Tree
from compendium.reference import SECTIONS, look_up
from compendium.search import Query, prerequisite_names, search
from rules.emberwatch.growth.differences import CHOICE_NAMES, counter_text
from rules.emberwatch.talents.prerequisites import options_of
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import TAG_HELP

SHOWN_OF_EACH = 6
TREES_PER_PAGE = 40


def _memberships(request: HttpRequest) -> list[Member]:
    """List the user's campaign memberships, newest campaign first. One query serves the whole request."""
    if request.user.is_authenticated and "memberships" not in vars(request):
        members = request.user.memberships.select_related("campaign").order_by("-campaign__created")
        vars(request)["memberships"] = list(members)
    return list(vars(request).get("memberships", ()))


def _campaign_asked_for(request: HttpRequest) -> Campaign | None:
    """Return the campaign named by ?campaign= or, without that field, the newest in which the user is a player."""
    asked = request.GET.get("campaign")
    for member in _memberships(request):
        if member.campaign_id == asked or (asked is None and not member.is_gm):
            return member.campaign
    return member_of(current_user(request), asked).campaign if asked else None


def book_asked_for(request: HttpRequest) -> SearchableBook:
    """Return the Book to browse: the user's own, or that of a campaign of theirs."""
    return book_for(request.user.pk, _campaign_asked_for(request))


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    campaign = _campaign_asked_for(request)
    tabs = [
        (reverse("compendium:index"), "All"),
        *((reverse("compendium:catalogue", args=[kind.key]), kind.title) for kind in KINDS.values()),
        *((reverse("compendium:section", args=[each.key]), each.title) for each in SECTIONS.values()),
        (reverse("compendium:prerequisites"), "Prerequisites"),
        (reverse("compendium:rulings"), "Rulings"),
    ]
    campaigns = [member.campaign for member in _memberships(request)]
    asked = {"campaign": request.GET["campaign"]} if "campaign" in request.GET else {}
    at_table = f"?{urlencode(asked)}" if asked else ""
    frame = {"tabs": tabs, "at_table": at_table, "asked": asked, "campaign": campaign, "campaigns": campaigns}
    return render(request, f"compendium/{template}.html", frame | context)


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    book, query = book_asked_for(request), Query(q=Query.read(request.GET).q)
    found_by_kind = [search(book.catalogue(kind), {"q": query.q}, per_page=SHOWN_OF_EACH) for kind in KINDS.values()]
    sections = [(section, look_up(section, query)) for section in SECTIONS.values()]
    found = any(results.hits for results in found_by_kind) or any(articles for _, articles in sections)
    context = {
        "query": query,
        "found_by_kind": found_by_kind,
        "sections": sections,
        "found": found,
        "shown": SHOWN_OF_EACH,
    }
    return _page(request, "index", context)


@login_not_required
@require_safe
def catalogue(request: HttpRequest, kind: str) -> HttpResponse:
    return _page(request, "catalogue", {"results": search(book_asked_for(request).catalogue(KINDS[kind]), request.GET)})


@login_not_required
@require_safe
def section(request: HttpRequest, section: str) -> HttpResponse:
    query = Query.read(request.GET)
    context = {"section": SECTIONS[section], "query": query, "articles": look_up(SECTIONS[section], query)}
    return _page(request, "section", context)


@login_not_required
@require_safe
def entry(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    entries = book_asked_for(request).catalogue(KINDS[kind])
    if key not in entries:
        raise Http404
    thing = entries[key]
    context: dict[str, Any] = {"kind": entries.kind, "entry": thing, "mine": entries.is_mine(key)}
    context |= dict.fromkeys(("needs", "suits", "branch", "choice", "counters", "tag_help", "secrets"), ())
    if entries.kind is TALENT:
        tree = _tree(entries)
        names = prerequisite_names(thing, tree.cards)
        context |= {
            "needs": [
                (
                    need in tree.cards and need,
                    name,
                    any(each.least or each.key in tree.cards for each in options_of(need)),
                )
                for need, name in zip(thing.requires, names, strict=True)
            ],
            "suits": thing.suits,
            "branch": tree.grown_from(tree.cards[key]),
            "choice": CHOICE_NAMES.get(thing.choice),
            "counters": [*map(counter_text, thing.counters)],
        }
    else:
        context |= {"tag_help": [(tag, TAG_HELP[tag]) for tag in thing.tags], "secrets": thing.hidden}
    return _page(request, "entry", context)


@login_not_required
@require_safe
def prerequisites(request: HttpRequest) -> HttpResponse:
    tree = _tree(book_asked_for(request).talents)
    page = Paginator(tree.roots, TREES_PER_PAGE).get_page(request.GET.get("page"))
    return _page(request, "tree", {"page": page, "branches": [*map(tree.grown_from, page)]})


def _tree(talents: Catalogue[Talent]) -> Tree:
    return Tree({key: offer.card for key, offer in talents.offers().items()})


@login_not_required
@require_safe
def rulings(request: HttpRequest) -> HttpResponse:
    return _page(request, "rulings", {"rulings": _rulings_html()})


@cache
def _rulings_html() -> SafeString:
    """Render docs/rulings.md as HTML, without its title, which the template supplies."""
    text = (settings.ASSETS_DIR / "docs/rulings.md").read_text(encoding="utf-8").partition("\n")[2]
    return SafeString(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))
