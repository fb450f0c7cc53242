"""Pages where the GM grants or sets things outside the rules."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from characters.access import Seat
from characters.writing import act
from common.forms import Typed, value_from
from common.pages import saved
from compendium.forms.modifiers import ModifierForm
from compendium.search import search
from rules.emberwatch.actions.grants import GrantModifier
from rules.emberwatch.actions.overrides import HIGHEST
from rules.emberwatch.character import KEEP_TARGETS
from rules.emberwatch.definitions import CREATION, SIZES, SKILLS
from rules.emberwatch.magic.components import COMPONENTS
from rules.values import Refusal, Refused, Value
from sheets.views.frame import Context, sheet_page, undo_button


class Reason(Value):
    reason: Typed = ""


def _require_gm(seat: Seat) -> None:
    if not seat.as_gm:
        raise PermissionDenied("Only the GM can grant or set things outside the rules.")


@sheet_page("sheets/growth/overrides.html")
def section(request: HttpRequest, seat: Seat) -> Context:
    _require_gm(seat)
    state = seat.state
    if request.GET.get("give") == "talent":
        return {"results": search(seat.book.talents, request.GET, species=state.species)}
    return {
        "highest": HIGHEST,
        "ranks": [(key, skill.name, state.ranks[key]) for key, skill in SKILLS.items()],
        "keeps": [(key, name, state.keep(key)) for key, name in KEEP_TARGETS.items()],
        "unknown": [component for key, component in COMPONENTS.items() if key not in state.components],
        "known": [component for component in seat.sheet.components if component.key not in CREATION.free_components],
        "sizes": SIZES.values(),
    }


@sheet_page("sheets/growth/modifier.html")
def modifier(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    _require_gm(seat)
    form = ModifierForm(request.POST if request.method == "POST" else None)
    reason = value_from(Reason, request.POST).reason
    if not form.is_valid():
        return {"row": form, "reason": reason}
    if "modifier" not in form.cleaned_data:
        raise Refused(Refusal("bad_modifier", "Choose the modifier to give."))
    grant = GrantModifier(modifier=form.cleaned_data["modifier"], reason=reason)
    outcome = act(seat.user, seat.id, grant)
    url = reverse("sheets:grow", args=[seat.id], query={"show": "gm"})
    return saved(request, url, outcome.receipt.label, undo_button(outcome))
