"""A user's own homebrew: listing, editing and exporting it."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import current_user
from common.pages import saved
from compendium import clashes, exports, library
from compendium.books import book_for
from compendium.forms import GearEditor, TalentEditor
from compendium.forms.editors import Editor
from compendium.kinds import KINDS, TALENT, Card, Kind
from compendium.models import Import
from compendium.prerequisites import needing
from compendium.search import search
from rules.values import Refused, refuse
from rules.words import joined

MOST_NAMED = 6


@require_safe
def entries(request: HttpRequest, kind: str = TALENT.key) -> HttpResponse:
    user = current_user(request)
    catalogue = book_for(user.pk, None).catalogue(KINDS[kind])
    context = {
        "kind": KINDS[kind],
        "kinds": KINDS.values(),
        "results": search(catalogue, request.GET, mine=True),
        "memberships": user.memberships.filter(is_gm=True).select_related("campaign").order_by("campaign__name"),
        "last_import": Import.objects.filter(owner=user, campaign=None).defer("before").first(),
        "shared_with": set(user.library_shares.values_list("campaign_id", flat=True)),
    }
    return render(request, "compendium/library.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, kind: str, key: str | None = None) -> HttpResponse:
    """Edit one of the user's entries or, with no key, add one. ?like= starts it as a copy of another."""
    user, which, like = current_user(request), KINDS[kind], request.GET.get("like", "")
    if key is None:
        start = book_for(user.pk, None).catalogue(which).get(like)
        start = start and start.but(name=f"{start.name[:190]} (copy)")
    else:
        start = library.own_entry(user, which, key)
    data = request.POST if request.method == "POST" else None
    editor: Editor[Any]
    cards = library.cards_for(user, which)
    editor = TalentEditor(data, start, cards) if which is TALENT else GearEditor(data, start)
    if data is not None and editor.is_valid():
        try:
            thing = library.save(user, which, editor.value, replacing=key, beside=like)
        except Refused as refused:
            editor.refuse(refused)
        else:
            message = f"Saved {thing.name}.{clashes.note_for(user, which, [thing.key])}"
            return saved(request, reverse("compendium:entry", args=[kind, thing.key]), message)
    context = {
        "kind": which,
        "editor": editor,
        "entry": start if key else None,
        "needed_by": _needed_by(key, which, cards),
    }
    return render(request, "compendium/edit.html", context, status=200 if data is None else 422)


@require_POST
def delete(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    user, which = current_user(request), KINDS[kind]
    if "anyway" not in request.POST and (names := _needed_by(key, which, library.cards_for(user, which))):
        refuse("needed", f"Without it, {names} could no longer be taken. Open it again to delete it anyway.")
    library.delete(user, which, key)
    return saved(
        request, reverse("compendium:library", args=[kind]), "Deleted. Characters who have it keep their copy."
    )


@require_safe
def export(request: HttpRequest, format: exports.Format) -> HttpResponse:
    return exports.library_file(current_user(request), format)


def _needed_by(key: str | None, kind: Kind[Any], cards: Mapping[str, Card]) -> str:
    """Name the Talents that could no longer be taken if this one were deleted.

    There are none if a book or starter Talent has the same key, as that would take its place.
    """
    names = needing(key, cards) if key and key not in kind.book and key not in kind.starter else []
    return joined(names if len(names) <= MOST_NAMED else [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"])
