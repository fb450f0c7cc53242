"""A user's own homebrew: listing, editing and exporting it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import current_user
from common.pages import saved
from compendium import exports, library
from compendium.books import book_for
from compendium.forms import GearEditor, TalentEditor
from compendium.forms.editors import Editor
from compendium.kinds import KINDS, TALENT
from compendium.search import search
from rules.values import Refused


@require_safe
def entries(request: HttpRequest, kind: str = TALENT.key) -> HttpResponse:
    user = current_user(request)
    catalogue = book_for(user.pk, None).catalogue(KINDS[kind])
    context = {
        "kind": KINDS[kind],
        "kinds": KINDS.values(),
        "results": search(catalogue, request.GET, only=lambda card: card.source == "homebrew"),
        "memberships": user.memberships.filter(is_gm=True).select_related("campaign").order_by("campaign__name"),
        "shared_with": set(user.library_shares.values_list("campaign_id", flat=True)),
    }
    return render(request, "compendium/library.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, kind: str, key: str | None = None) -> HttpResponse:
    """Edit one of the user's entries or, with no key, add one. ?like= starts it as a copy of another."""
    user, which = current_user(request), KINDS[kind]
    if key is None:
        start = book_for(user.pk, None).catalogue(which).get(request.GET.get("like", ""))
    else:
        start = library.own_entry(user, which, key)
    data = request.POST if request.method == "POST" else None
    editor: Editor[Any]
    editor = TalentEditor(data, start, library.cards_for(user, which)) if which is TALENT else GearEditor(data, start)
    if data is not None and editor.is_valid():
        try:
            thing = library.save(user, which, editor.value, replacing=key)
        except Refused as refused:
            editor.refuse(refused)
        else:
            return saved(request, reverse("compendium:entry", args=[kind, thing.key]), f"Saved {thing.name}.")
    context = {"kind": which, "editor": editor, "entry": start if key else None}
    return render(request, "compendium/edit.html", context, status=200 if data is None else 422)


@require_POST
def delete(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    library.delete(current_user(request), KINDS[kind], key)
    return saved(
        request, reverse("compendium:library", args=[kind]), "Deleted. Characters who have it keep their copy."
    )


@require_safe
def export(request: HttpRequest, format: exports.Format) -> HttpResponse:
    return exports.library_file(current_user(request), format)
