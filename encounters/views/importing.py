"""Saving the stat blocks that the import page has previewed."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from campaigns.access import gm_of
from common.pages import ToastButton, saved
from compendium.forms.importing import Source, options_from
from encounters import importing


@require_POST
def import_stat_blocks(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    source = Source.unsealed(request.POST.get("source", ""))
    done = importing.import_blocks(gm.user, campaign_id, source.data, source.format, options_from(request.POST))
    undo = ToastButton("Undo", reverse("encounters:undo_import", args=[campaign_id, done.undo]))
    return saved(request, gm.campaign.get_absolute_url(), f"Imported stat blocks: {done.summary}.", undo)


@require_POST
def undo(request: HttpRequest, campaign_id: str, import_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    return saved(
        request, gm.campaign.get_absolute_url(), importing.undo_import(gm.user, campaign_id, import_id).message
    )
