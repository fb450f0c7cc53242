"""The pages that start a new character."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.access import current_user
from accounts.guests import ensure_user
from campaigns.access import member_of
from campaigns.models import Campaign
from characters import building
from common.forms import Typed, value_from
from rules.emberwatch.book import Book
from rules.emberwatch.creation.build import character_from
from rules.emberwatch.creation.outlook import lacking, met_by
from rules.emberwatch.creation.ready_made import READY_MADE
from rules.emberwatch.creation.roles import DRIVES, OFFERED_ANIMALS, ROLES
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.starter import STARTER_TALENTS
from rules.emberwatch.talents.talent import TALENTS
from rules.values import Value

_BOOK = Book(talents={**STARTER_TALENTS, **TALENTS})
_SHOWCASE = [(one, Sheet(character_from(one.build, _BOOK))) for one in READY_MADE.values()]


class Beginning(Value):
    start: Typed = "blank"
    # The animal picked from those offered. A species that is typed in takes its place.
    animal: Typed = ""


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    campaign = _campaign(request)
    if request.method != "POST":
        return render(request, "characters/builder/new.html", {"campaign": campaign, "showcase": _SHOWCASE})
    start = value_from(Beginning, request.POST).start
    character = building.begin(ensure_user(request), start, campaign)
    return redirect("characters:build_step", character.pk, "concept" if start == "blank" else "review")


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def guided(request: HttpRequest) -> HttpResponse:
    """Ask for an animal, a role and a drive, and make a whole draft from the answers."""
    campaign = _campaign(request)
    if request.method != "POST":
        party = building.party_of(member_of(current_user(request), campaign.pk), request.user.pk) if campaign else []
        needs = lacking(party) if party else ()
        roles = [(role, met_by(role, needs)) for role in ROLES.values()]
        context = {"campaign": campaign, "animals": OFFERED_ANIMALS, "roles": roles, "needs": needs, "drives": DRIVES}
        return render(request, "characters/builder/guided.html", context)
    answers = value_from(building.Answers, request.POST, species=value_from(Beginning, request.POST).animal)
    character = building.begin(ensure_user(request), "guided", campaign, answers)
    return redirect("characters:build_step", character.pk, "review")


def _campaign(request: HttpRequest) -> Campaign | None:
    if not (campaign_id := request.GET.get("campaign")):
        return None
    if not request.user.is_authenticated:
        raise Http404
    return member_of(request.user, campaign_id).campaign
