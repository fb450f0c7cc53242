"""Pages for a user's parties: the list, import and export, deleting and restoring."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import current_user
from accounts.guests import ensure_user
from common.downloads import download
from common.forms import Typed, pressed, value_from
from common.pages import ToastButton, saved
from emberfall import access, files, parties
from emberfall.printed import party_pdf, printed_party
from ledger.files import written
from live.streams import stream_of
from rules.emberfall.creation import READY_MADE, Founding, ready_made_heroes, review
from rules.values import Value, refuse

PAGE_SIZE = 12


class SettingOut(Value):
    hero: tuple[Typed, ...] = ()
    party_name: Typed = ""


@login_not_required
@require_safe
def party_list(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"ready_made": {key: review(build).figures for key, build in READY_MADE.items()}}
    context |= {"cards": [], "deleted": []}
    if request.user.is_authenticated:
        page = Paginator(access.playable(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
        cards = [(each, each.read()) for each in page]
        context |= {"page": page, "cards": cards, "deleted": parties.owned(request.user, deleted=True)}
    return render(request, "emberfall/list.html", context)


@login_not_required
@require_POST
def set_out(request: HttpRequest) -> HttpResponse:
    """Create a party of ready-made heroes, in one step."""
    chosen = value_from(SettingOut, request.POST)
    heroes = ready_made_heroes(chosen.hero)
    party = parties.create(ensure_user(request), Founding(name=chosen.party_name, heroes=heroes))
    return saved(request, party.get_absolute_url())


@login_not_required
@require_POST
def import_file(request: HttpRequest) -> HttpResponse:
    upload = request.FILES.get("file") or refuse("missing", "Choose a party file to import.")
    ledger = files.read(upload.read())
    party = files.import_party(ensure_user(request), ledger)
    return saved(request, party.get_absolute_url(), f"Imported {party.name}.")


@require_safe
def export_file(request: HttpRequest, party_id: str) -> HttpResponse:
    party = parties.party_of(current_user(request), party_id)
    return download(written(files.export_json(party)), party.name, "emberfall.json", "application/json")


@require_safe
def printed_sheets(request: HttpRequest, party_id: str) -> HttpResponse:
    party = parties.party_of(current_user(request), party_id)
    return party_pdf(party, "letter" if request.GET.get("paper") == "letter" else "a4")


@require_safe
def offline_copy(request: HttpRequest, party_id: str) -> HttpResponse:
    saved = parties.party_of(current_user(request), party_id)
    return render(request, "emberfall/offline.html", {"saved": saved, "sheets": printed_party(saved.read())})


@require_POST
def manage(request: HttpRequest, party_id: str) -> HttpResponse:
    user, back = current_user(request), reverse("emberfall:list")
    match pressed(request.POST):
        case "delete":
            name = parties.set_deleted(user, party_id, True).name
            return saved(request, back, f"Deleted {name}.", ToastButton("Restore", request.path, {"do": "restore"}))
        case "restore":
            return saved(request, back, f"Restored {parties.set_deleted(user, party_id, False).name}.")
        case "purge":
            return saved(request, back, f"{parties.purge(user, party_id)} is gone for good.")
    raise BadRequest


@require_safe
def events(request: HttpRequest, party_id: str) -> HttpResponse:
    return stream_of(request, parties.party_of(current_user(request), party_id).topic)
