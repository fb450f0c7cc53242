"""The sheet's Talents tab."""

from typing import Any

from django.http import HttpRequest

from characters.access import Seat
from compendium.held import held_talents, offered_updates
from sheets.views.frame import sheet_page


@sheet_page("sheets/talents.html")
def talents_tab(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"held": held_talents(seat.state), "updates": offered_updates(seat.state, seat.book) if seat.may_act else []}
