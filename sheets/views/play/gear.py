"""The Gear tab, one item's drawer, and one-off items."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from characters.access import Seat
from common.forms import value_from
from common.pages import saved
from compendium.forms import GearEditor
from play import gifts
from play.party import companions
from rules.emberwatch.actions.gear import EditItem
from rules.emberwatch.actions.getting import ONE_OFF, AddCustomItem, ReworkItem
from rules.emberwatch.definitions import DAMAGE_TYPES, PLAY
from rules.emberwatch.wealth.carrying import HANDS, PLACES, carried_by, hands_for, uses_left
from rules.emberwatch.wealth.items import TAG_HELP, CarriedItem, HiddenProperty, Place
from sheets.views.frame import Context, frame_context, sheet_page
from sheets.views.play.drawers import take

VERBS: dict[Place, str] = {"hand": "Wield", "worn": "Wear", "stowed": "Stow"}


class Row(NamedTuple):
    carried: CarriedItem
    # Where it can go next, each with its verb.
    moves: list[tuple[Place, str]]
    uses_left: int
    known: tuple[HiddenProperty, ...]
    unknown: int

    @property
    def summary(self) -> str:
        """The item's facts on one line. Its uses are left out, as the row shows how many remain."""
        item = self.carried.item
        return " · ".join(item.but(uses=0).facts) or item.description

    @classmethod
    def of(cls, carried: CarriedItem) -> "Row":
        places: tuple[Place, ...] = PLACES[carried.item.kind] if carried.place == "stowed" else ("stowed",)
        known = carried.item.hidden[: carried.identified]
        moves = [(place, VERBS[place]) for place in places]
        return cls(carried, moves, uses_left(carried), known, len(carried.item.hidden) - len(known))


def gear_url(seat: Seat) -> str:
    return reverse("sheets:gear", args=[seat.id])


@sheet_page("sheets/play/gear.html")
def gear(request: HttpRequest, seat: Seat) -> Context:
    rows = [Row.of(carried) for carried in seat.state.items]
    ready = [row for row in rows if row.carried.place != "stowed"]
    return {
        "ready": ready,
        "pack": [row for row in rows if row.carried.place == "stowed"],
        "free_hands": max(0, HANDS - sum(hands_for(row.carried.item) for row in ready if row.carried.place == "hand")),
        "ranks": tuple(range(PLAY.max_resources + 1)),
    }


def _carried(seat: Seat, item_id: int) -> CarriedItem:
    if carried := carried_by(seat.require_actor().state, item_id):
        return carried
    raise Http404


@sheet_page("sheets/play/item.html")
def item(request: HttpRequest, seat: Seat, item_id: int) -> Context | HttpResponse:
    carried = _carried(seat, item_id)
    if request.method == "POST":
        take(request, seat, value_from(EditItem, request.POST, item=item_id, name="", note=""))
        return saved(request, gear_url(seat))
    return {
        "row": Row.of(carried),
        "carried": carried,
        "tags": [(tag.title(), TAG_HELP[tag]) for tag in carried.item.tags],
        "secrets": carried.item.hidden[carried.identified :] if seat.is_gm else (),
        "rating": seat.sheet.magic_rating(carried),
        "damage_types": DAMAGE_TYPES.values(),
        "is_one_off": carried.item.key.startswith(ONE_OFF),
        "companions": companions(seat),
    }


@sheet_page("sheets/play/custom.html")
def custom_item(request: HttpRequest, seat: Seat, item_id: int | None = None) -> Context | HttpResponse:
    held = _carried(seat, item_id).item if item_id else None
    if held and not seat.as_gm:
        held = held.but(hidden=())
    editor = GearEditor(request.POST or None, item=held, with_hidden=seat.require_actor().as_gm)
    context = {"editor": editor, "held": held}
    if request.method != "POST":
        return context
    if not editor.is_valid():
        return render(request, "sheets/play/custom.html", frame_context(request, seat) | context, status=422)
    take(
        request, seat, ReworkItem(item=item_id, custom=editor.value) if item_id else AddCustomItem(custom=editor.value)
    )
    return saved(request, gear_url(seat))


@require_POST
def give(request: HttpRequest, character_id: str) -> HttpResponse:
    outcome = gifts.give(current_user(request), character_id, value_from(gifts.Gift, request.POST))
    return saved(request, gear_url(outcome.seat), outcome.receipt.label)
