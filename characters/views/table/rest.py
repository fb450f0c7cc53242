"""Rest, Take a Breath, first aid, and the GM's calls to the whole party."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from accounts.dice import system_dice
from campaigns.access import gm_of
from characters.access import Seat
from characters.table import party
from characters.table.journal import journal
from characters.views.frame import Context, sheet_page
from characters.views.table.common import read_form, take
from emberwatch_site.pages import previous_page, saved
from party.encounters.orders import end_for_table
from rules.emberwatch import breath
from rules.emberwatch.actions.rest import MOST_RECOVERIES, REST_HEALING, Rest, unidentified
from rules.emberwatch.counters import may_rechoose
from rules.emberwatch.moments import MOMENT_NAMES, Moment
from rules.values import Refusal, Refused, granted
from rules.words import counted


@sheet_page("characters/table/rest.html")
def rest(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method == "POST":
        take(request, seat, granted(read_form(Rest, request.POST)))
        return saved(request, reverse("characters:breath", args=[seat.id]), drawer="show")
    creature = seat.require_actor().sheet.creature
    return {
        "healing": REST_HEALING,
        "healed": creature.healed(REST_HEALING).hp.current,
        "repaired": creature.repaired().soak.current,
        "unidentified": unidentified(seat.state),
        "further": range(2, min(MOST_RECOVERIES, seat.sheet.recovery_actions.total) + 1),
    }


@sheet_page("characters/table/breath.html")
def take_breath(request: HttpRequest, seat: Seat) -> Context:
    category = request.GET.get("category", "")
    return {
        "category": category,
        "categories": breath.TOPICS,
        "topic": breath.suggest(system_dice, category, unlike=request.GET.get("unlike", "")),
        "partners": [other.state.name for other in party.companions(seat)],
        "journal": journal(seat),
        "rechoices": [taken.talent.name for taken in seat.state.talents if may_rechoose(seat.state, taken.talent.key)],
    }


@sheet_page("characters/table/aid.html")
def first_aid(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method == "POST":
        outcome = party.stabilize(seat.user, seat.id, request.POST.get("target", ""), use_kit="kit" in request.POST)
        return saved(request, seat.character.get_absolute_url(), f"{outcome.seat.state.name} is stable.")
    dying = [other for other in party.companions(seat.require_actor()) if other.sheet.status == "dying"]
    return {"dying": dying, "kit": party.healers_kit(seat)}


@require_POST
def party_moment(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, asked = gm_of(current_user(request), campaign_id), request.POST.get("moment")
    if asked == "rest":
        message = f"Called a Rest for {counted(len(party.call_rest(gm)), 'character')}."
    elif asked in ("scene_end", "fight_end"):
        moment: Moment = "scene_end" if asked == "scene_end" else "fight_end"
        message = f"{MOMENT_NAMES[moment]}. It changed {counted(len(end_for_table(gm, moment)), 'sheet')}."
    else:
        raise Refused(Refusal("invalid", "Choose a Rest, the end of the scene or the end of the fight."))
    return saved(request, previous_page(request) or gm.campaign.get_absolute_url(), message)
