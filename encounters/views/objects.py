"""The drawer in which the GM adds and changes an encounter's objects."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.access import current_user
from campaigns.access import gm_of
from encounters.loading import LoadedFight


@require_safe
def objects(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(current_user(request), campaign_id)
    context = {
        "member": gm,
        "objects": LoadedFight(gm).encounter.objects,
        "order_url": reverse("encounters:order", args=[campaign_id]),
    }
    return render(request, "encounters/objects.html", context)
