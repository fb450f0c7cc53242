"""The drawer for a Talent that is used on an ally or a foe."""

from django.http import HttpRequest, HttpResponse

from characters.access import Seat
from common.forms import value_from
from common.pages import saved
from encounters.strip import strip_for
from encounters.writing import give_order
from play import teamwork
from play.party import campaign_id_of, companions
from rules.emberwatch.combat.conditions import ASPECTS
from rules.emberwatch.combat.orders.quills import Prick
from rules.emberwatch.talents.effects import effects_of
from sheets.views.frame import Context, sheet_page


@sheet_page("sheets/play/use_talent.html")
def use_talent(request: HttpRequest, seat: Seat, key: str) -> Context | HttpResponse:
    talent = teamwork.aimed_talent(seat, key)
    aimed = effects_of(talent).aimed
    if request.method == "POST":
        if aimed == "prick":
            told = give_order(
                seat.user, campaign_id_of(seat), value_from(Prick, request.POST, character=seat.id)
            ).message
        else:
            told = teamwork.use_on_ally(seat.user, seat.id, key, value_from(teamwork.AllyUse, request.POST))
        return saved(request, seat.character.get_absolute_url(), told)
    # Each choice is a button's words and the fields that it sends.
    if aimed == "prick":
        choices = [(foe.name, {"enemy": foe.id}) for foe in strip.foes] if (strip := strip_for(seat)) else []
    elif aimed == "shield":
        hits = teamwork.hits_on_allies(seat)
        choices = [(f"{ally.state.name}: {hit.text}", {"target": ally.id, "hit": at}) for ally, at, hit in hits]
    else:
        choices = [(ally.state.name, {"target": ally.id}) for ally in companions(seat)]
    return {"talent": talent, "aimed": aimed, "choices": choices, "aspects": ASPECTS["mind"]}
