"""Finding something to acquire, the Resources roll for it, and Assets."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from characters.access import Seat
from characters.rolls import roll_seen_by
from common.forms import posted_fields, read_form, value_from
from common.pages import saved
from compendium.search import search
from play.party import companions
from rules.emberwatch.actions.assets import asset_of
from rules.emberwatch.actions.wealth import Acquire, acquiring
from rules.emberwatch.growth.gains import strongest_instinct
from rules.values import Refusal
from sheets.views.frame import Context, sheet_page
from sheets.views.play.drawers import roll_context, take
from sheets.views.play.gear import gear_url


@sheet_page("sheets/play/shop.html")
def shop(request: HttpRequest, seat: Seat) -> Context:
    return {"results": search(seat.require_actor().book.items, request.GET, per_page=12)}


@sheet_page("sheets/play/acquire.html")
def acquire(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method == "POST":
        take(request, seat, value_from(Acquire, request.POST))
        roll = seat.character.rolls.filter(user=seat.user).first()
        url = reverse("sheets:acquired", args=[seat.id, roll.pk]) if roll else gear_url(seat)
        return saved(request, url, drawer="show" if roll else "close")
    table, usual = seat.require_actor().table, {"instinct": strongest_instinct(seat.state)}
    typed = usual | posted_fields(Acquire, request.GET)
    order = read_form(Acquire, request.GET, **usual)
    bid = order if isinstance(order, Refusal) else order.bid(seat.state, table)
    item = table.book.items.get(typed["item"]) if "item" in typed else None
    context = {"typed": {"cost": item.cost if item else None} | typed, "item": item}
    return context | roll_context(seat, bid if isinstance(bid, Refusal) else bid.prepared)


@sheet_page("sheets/play/acquired.html")
def acquired(request: HttpRequest, seat: Seat, roll_id: str) -> Context:
    record = roll_seen_by(seat.user, roll_id).record
    # The purchase may since have been undone, or the item given away.
    return {"record": record, "is_carried": any(record.label == acquiring(each.item) for each in seat.state.items)}


@sheet_page("sheets/play/asset.html")
def asset(request: HttpRequest, seat: Seat, asset_id: int) -> Context:
    if held := asset_of(seat.require_actor().state, asset_id):
        return {"asset": held, "companions": companions(seat)}
    raise Http404
