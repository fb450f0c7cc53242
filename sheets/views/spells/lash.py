"""The drawer in which the GM, or a player with no campaign, chooses what a Lash does."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from characters.access import Seat
from common.pages import turned_back
from play.party import companions
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.magic.lash import find_lash
from rules.emberwatch.magic.spells import LASH_KINDS
from rules.values import ANSWERED
from sheets.views.frame import Context, sheet_page


@sheet_page("sheets/play/lash.html")
def choose_lash(request: HttpRequest, seat: Seat, roll_id: str) -> Context | HttpResponse:
    if not seat.as_gm:
        raise PermissionDenied("Only the GM chooses what a Lash does.")
    if not (lash := find_lash(seat.state.lashes, roll_id)):
        return turned_back(request, seat.character.get_absolute_url(), ANSWERED.message)
    kind = request.GET.get("kind", "")
    return {
        "lash": lash,
        "outcome": lash.sized(kind) if kind in LASH_KINDS else lash.suggestion,
        "kinds": LASH_KINDS,
        "damage_types": DAMAGE_TYPES.values(),
        "others": companions(seat),
    }
