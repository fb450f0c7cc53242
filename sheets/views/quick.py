"""Views for the sheet's one-tap buttons. Each goes back to the page that it came from, which then shows the dice."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from campaigns.models import Roll
from characters import notices
from characters.access import Seat, seat_at
from common.forms import value_from
from common.pages import previous_page, saved
from dice.roller import RollOrder
from dice.tray import showing
from play import hits
from rules.emberwatch.anyway import Anyway
from rules.emberwatch.combat.hits import Reaction
from rules.emberwatch.combat.orders.roster import hp_sentence
from rules.words import counted
from sheets import quick
from sheets.tabs import tab_urls
from sheets.views.around import UPDATES_SEEN, mark_of, talent_updates
from sheets.views.play.drawers import announced
from spells import spellbook
from spells.casting import CastOrder


def _actor(request: HttpRequest, character_id: str) -> Seat:
    return seat_at(current_user(request), character_id).require_actor()


def _back(request: HttpRequest, seat: Seat, roll: Roll | None = None) -> HttpResponse:
    page = previous_page(request)
    if urlsplit(page).path not in tab_urls(seat.id).values():
        page = seat.character.get_absolute_url()
    return saved(request, showing(page, roll.pk if roll else ""))


@require_POST
def roll(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = _actor(request, character_id)
    return _back(request, seat, quick.roll_at_target(seat, value_from(RollOrder, request.POST)))


@require_POST
def cast(request: HttpRequest, character_id: str, spell_id: str) -> HttpResponse:
    seat = _actor(request, character_id)
    design = spellbook.find(seat, spell_id).spell.model_dump(exclude={"description", "intent"})
    order = CastOrder(**design, anyway=value_from(Anyway, request.POST).anyway)
    return _back(request, seat, quick.cast_at_target(seat, order))


@require_POST
def soak(request: HttpRequest, character_id: str, prompt_id: str) -> HttpResponse:
    seat = _actor(request, character_id)
    dice, outcome = hits.soak_as_suggested(seat.user, seat.id, prompt_id)
    if outcome is None:
        # The hit stays pinned, with its dice and the offer of a Dodge.
        return _back(request, seat)
    if dice is None:
        announced(request, outcome)
    return _back(request, seat, dice)


@require_POST
def soak_all(request: HttpRequest, character_id: str) -> HttpResponse:
    outcomes = hits.soak_all(current_user(request), character_id)
    seat = outcomes[-1].seat
    told = f"Soaked {counted(len(outcomes), 'hit')}. {hp_sentence(seat.sheet.creature)}"
    return saved(request, previous_page(request) or seat.character.get_absolute_url(), told)


@require_POST
def land(request: HttpRequest, character_id: str, prompt_id: str) -> HttpResponse:
    seat = _actor(request, character_id)
    announced(request, hits.land(seat.user, seat.id, prompt_id, value_from(Reaction, request.POST)))
    return _back(request, seat)


@require_POST
def dismiss_notices(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_at(current_user(request), character_id)
    notices.dismiss_all(seat)
    if "updates" in request.POST:
        seen = [mark_of(update) for update in talent_updates(seat)]
        request.session[UPDATES_SEEN] = request.session.get(UPDATES_SEEN, {}) | {seat.id: seen}
    return _back(request, seat)
