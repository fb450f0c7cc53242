"""The Tale page, which shows the scene, its fight or the list of tales; and uploading a tale."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from common import pages
from common.forms import pressed
from emberfall import access, parties, tales
from emberfall.models import SavedParty
from emberfall.views.fight import fight_context
from emberfall.views.frame import Context, party_page
from rules.emberfall.party import Party
from rules.emberfall.tales.offers import offers
from rules.values import refuse


@party_page("emberfall/tale.html", quiet=("tale", "fight", "party"))
def tale(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    if party.tale and party.fighting:
        return fight_context(request, saved, party)
    return {"offers": offers(party), "tales": [] if party.tale else tales.listed(saved.owner_id)}


@require_POST
def own_tales(request: HttpRequest, party_id: str) -> HttpResponse:
    """Upload a tale, or with `delete` remove one."""
    user, back = current_user(request), reverse("emberfall:tale", args=[party_id])
    access.require_owner(user, parties.party_of(user, party_id))
    if key := pressed(request.POST, "delete"):
        tales.delete(user, key)
        return pages.saved(request, back, "The tale is deleted.")
    file = request.FILES.get("file") or refuse("missing", "Choose a tale to upload.")
    tale = tales.upload(user, file.read(tales.MOST_BYTES + 1))
    return pages.saved(request, back, f"“{tale.name}” is now among your tales.")
