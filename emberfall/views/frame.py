"""What every page of a party shares: loading it, taking a posted action, and the frame."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.access import current_user
from common import pages
from common.forms import posted_action, pressed
from emberfall import access, parties
from rules.emberfall.definitions import MODES
from rules.emberfall.figures import figures_of
from rules.emberfall.game import EMBERFALL
from rules.engine import ActionOrUndo, Undo
from rules.values import Refused, Waivable

Context = dict[str, Any]
View = Callable[..., HttpResponse]
Reader = Callable[[QueryDict], tuple[ActionOrUndo, str]]


def read_action(form: QueryDict) -> tuple[ActionOrUndo, str]:
    return posted_action(EMBERFALL, form)


def announce(request: HttpRequest, acted: parties.Acted) -> None:
    receipt = acted.receipt
    if receipt.repeated:
        return
    url = reverse("emberfall:undo", args=[acted.saved.pk, receipt.entry])
    pages.toast(request, receipt.label, pages.ToastButton("Undo", url) if receipt.change else None)


def take(request: HttpRequest, party_id: str, action: ActionOrUndo, key: str = "") -> parties.Acted:
    """Carry out a posted action. A warning refuses it, with a button that sends it again with `anyway`."""
    anyway = "anyway" in request.POST
    if anyway and isinstance(action, Undo):
        action = Undo(entry=action.entry, cascade=True)
    try:
        promise = pressed(request.POST, "promise")
        return parties.act(current_user(request), party_id, action, key=key, promise=promise, warn=not anyway)
    except Refused as refused:
        if all(each.code == "has_dependents" for each in refused.refusals):
            raise Refused(*(Waivable(each.code, each.message) for each in refused.refusals)) from refused
        raise


def party_page(
    template: str, *, quiet: tuple[str, ...] = (), read: Reader = read_action, then: str = ""
) -> Callable[[Callable[..., Context]], View]:
    """Decorate a view as a page of a party. An action posted to it is taken before the view runs.

    `quiet` lists the kinds of change that the page shows by itself, with no toast. `then` names the page to go on to.
    """

    def decorate(view: Callable[..., Context]) -> View:
        @require_http_methods(["GET", "HEAD", "POST"])
        @wraps(view)
        def page(request: HttpRequest, party_id: str, **arguments: Any) -> HttpResponse:
            form = request.POST
            if "type" in form:
                action, key = read(form)
                acted = take(request, party_id, action, key)
                saved, party, receipt = acted
                if not (receipt.change and receipt.change.kind in quiet):
                    announce(request, acted)
                if then:
                    return pages.saved(request, reverse(then, kwargs={"party_id": party_id, **arguments}))
                if pages.layout_of(request) == "page":
                    return pages.saved(request, request.get_full_path())
            else:
                saved = parties.party_of(current_user(request), party_id)
                party = saved.read()
            frame = {
                "saved": saved,
                "party": party,
                "members": figures_of(party),
                "home": saved.get_absolute_url(),
                "modes": MODES,
                "is_owner": saved.owner_id == request.user.pk,
                "assigned": (assigned := access.players_by_hero(saved)),
                # The names of the other people who play heroes, by hero.
                "others": {member: user.display_name for member, user in assigned.items() if user != request.user},
            }
            return render(request, template, frame | view(request, saved, party, **arguments))

        return page

    return decorate
