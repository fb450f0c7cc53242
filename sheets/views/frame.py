"""What every tab and drawer of a sheet shares: loading the character, taking a posted action, and the frame."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import current_user
from characters.access import Seat, seat_at
from characters.writing import Outcome, act
from common.forms import posted_action, pressed
from common.jinja import url
from common.pages import ToastButton, layout_of, previous_page, saved, toast
from rules.emberwatch.actions.wealth import ResourcesRolled
from rules.emberwatch.game import EMBERWATCH
from rules.values import Refusal, Refused
from sheets.tabs import tab_urls
from sheets.views.around import Around

Context = dict[str, Any]
View = Callable[..., HttpResponse]


def frame_context(request: HttpRequest, seat: Seat) -> Context:
    return {
        "seat": seat,
        "sheet": seat.sheet,
        "state": seat.state,
        "around": Around(request, seat),
        "action_taken": pressed(request.POST, "type"),
    }


def undo_button(outcome: Outcome) -> ToastButton | None:
    receipt = outcome.receipt
    if receipt.entry is None or receipt.change is None or receipt.change.irreversible:
        return None
    if isinstance(receipt.change, ResourcesRolled) and receipt.change.burned and not outcome.seat.as_gm:
        return None
    return ToastButton("Undo", url("sheets:act", outcome.seat.id), {"type": "undo", "entry": receipt.entry})


def _take_posted(request: HttpRequest, character_id: str) -> Outcome:
    action, key = posted_action(EMBERWATCH, request.POST)
    outcome = act(current_user(request), character_id, action, key=key, promise=pressed(request.POST, "promise"))
    if not outcome.receipt.repeated:
        toast(request, outcome.receipt.label, undo_button(outcome))
    return outcome


def sheet_page(
    template: str,
) -> Callable[[Callable[Concatenate[HttpRequest, Seat, ...], Context | HttpResponse]], View]:
    """Decorate a view as a tab or drawer of the sheet.

    The view takes a Seat, and returns its context or a response. A POST with a `type` is an action, which is taken
    before the view runs.
    """

    def decorate(view: Callable[Concatenate[HttpRequest, Seat, ...], Context | HttpResponse]) -> View:
        @require_http_methods(["GET", "HEAD", "POST"])
        @wraps(view)
        def page(request: HttpRequest, character_id: str, **arguments: Any) -> HttpResponse:
            if "type" in request.POST:
                seat = _take_posted(request, character_id).seat
                if layout_of(request) != "main" or not seat.may_see:
                    is_tab = request.path in tab_urls(seat.id).values()
                    return saved(request, request.get_full_path() if is_tab else seat.character.get_absolute_url())
            else:
                seat = seat_at(current_user(request), character_id)
            if seat.character.is_draft:
                if seat.is_owner:
                    return redirect("characters:build", seat.id)
                raise Refused(Refusal("draft", f"{seat.character.name} is still being built, and has no sheet yet."))
            context = view(request, seat, **arguments)
            if isinstance(context, HttpResponse):
                return context
            return render(request, template, frame_context(request, seat) | context)

        return page

    return decorate


@require_POST
def take_action(request: HttpRequest, character_id: str) -> HttpResponse:
    """Take an action posted from a page other than the character's own sheet, and go back to that page."""
    outcome = _take_posted(request, character_id)
    return saved(request, previous_page(request) or outcome.seat.character.get_absolute_url())
