"""Saving the stat blocks that the import page has previewed."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from campaigns.access import gm_of
from common.forms import value_from
from common.pages import ToastButton, saved
from compendium.forms.importing import Preview, Source
from encounters import importing
from rules.values import Line, Value


class Undo(Value):
    # The id of the library's part of the same import.
    library: Line = ""


@require_POST
def import_stat_blocks(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    sent = value_from(Preview, request.POST)
    source = Source.unsealed(sent.source)
    done = importing.import_blocks(gm.user, campaign_id, source.data, source.format, sent.revised_options())
    message, rest = f"Imported stat blocks: {done.summary}.", done.library
    if rest:
        message += f" To your library: {rest.summary}."
    address = reverse("encounters:undo_import", args=[campaign_id, done.undo])
    undo = ToastButton("Undo", address, {"library": rest.undo} if rest and rest.undo else {})
    return saved(request, reverse("encounters:prep", args=[campaign_id]), message, undo)


@require_POST
def undo(request: HttpRequest, campaign_id: str, import_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    undone = importing.undo_import(gm.user, campaign_id, import_id, value_from(Undo, request.POST).library)
    return saved(request, reverse("encounters:prep", args=[campaign_id]), undone.message)
