"""The page that starts a new character."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.guests import ensure_user
from campaigns.access import member_of
from campaigns.models import Campaign
from characters import building
from rules.emberwatch.book import Book
from rules.emberwatch.creation.build import character_from
from rules.emberwatch.creation.ready_made import READY_MADE
from rules.emberwatch.sheet import Sheet

_SHOWCASE = [(one, Sheet(character_from(one.build, Book()))) for one in READY_MADE.values()]


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    campaign = _campaign(request)
    if request.method != "POST":
        return render(request, "characters/builder/new.html", {"campaign": campaign, "showcase": _SHOWCASE})
    start = request.POST.get("start", "blank")
    character = building.begin(ensure_user(request), start, campaign)
    return redirect("characters:build_step", character.pk, "concept" if start == "blank" else "review")


def _campaign(request: HttpRequest) -> Campaign | None:
    if not (campaign_id := request.GET.get("campaign")):
        return None
    if not request.user.is_authenticated:
        raise Http404
    return member_of(request.user, campaign_id).campaign
