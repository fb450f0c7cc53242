"""The GM calls a Rest, or ends a scene or a fight, for the whole party."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from campaigns.access import gm_of
from common.forms import pressed
from common.pages import previous_page, saved
from encounters.writing import end_for_party
from play import party
from rules.emberwatch.combat.moments import Moment
from rules.values import Refusal, Refused
from rules.words import counted


@require_POST
def party_moment(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, asked = gm_of(current_user(request), campaign_id), pressed(request.POST, "moment")
    if asked == "rest":
        message = f"Called a Rest for {counted(len(party.call_rest(gm)), 'character')}."
    elif asked in ("scene_end", "fight_end"):
        moment: Moment = "scene_end" if asked == "scene_end" else "fight_end"
        message = end_for_party(gm, moment).message
    else:
        raise Refused(Refusal("invalid", "Choose a Rest, the end of the scene or the end of the fight."))
    return saved(request, previous_page(request) or gm.campaign.get_absolute_url(), message)
