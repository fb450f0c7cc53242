"""The page that lists a user's characters."""

from typing import NamedTuple, get_args

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import current_user
from characters import collection
from characters.access import Seat
from characters.models import Character
from common.forms import Typed, pressed, value_from
from common.pages import ToastButton, previous_page, saved
from rules.values import Value
from sheets.exports.file import duplicate, withheld_note

PAGE_SIZE = 24


class Card(NamedTuple):
    character: Character
    seat: Seat | None


class Renaming(Value):
    name: Typed = ""


@require_safe
def character_list(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    shown: collection.Listing = next(
        (name for name in get_args(collection.Listing) if name == request.GET.get("shelf")), "active"
    )
    page = Paginator(collection.listed(user, shown), PAGE_SIZE).get_page(request.GET.get("page"))
    cards = [Card(character, None if character.is_draft else Seat(character, user)) for character in page]
    return render(request, "sheets/list.html", {"listing": shown, "page": page, "cards": cards})


@require_POST
def manage(request: HttpRequest, character_id: str) -> HttpResponse:
    user, here = current_user(request), request.path
    back = previous_page(request) or reverse("sheets:list")
    match pressed(request.POST):
        case "rename":
            collection.rename(user, character_id, value_from(Renaming, request.POST).name)
            return saved(request, back, "Renamed.")
        case "duplicate":
            copy = duplicate(user, character_id)
            note = "" if copy.is_draft else withheld_note(Seat(copy, user).state)
            return saved(request, reverse("sheets:list"), f"Made {copy.name}.{note}")
        case "archive":
            name = collection.set_archived(user, character_id, True).name
            return saved(request, back, f"Archived {name}.", ToastButton("Undo", here, {"do": "unarchive"}))
        case "unarchive":
            return saved(
                request, back, f"{collection.set_archived(user, character_id, False).name} is back in your list."
            )
        case "delete":
            name = collection.delete(user, character_id).name
            undo = ToastButton("Restore", here, {"do": "restore"})
            return saved(request, reverse("sheets:list"), f"Deleted {name}.", undo)
        case "restore":
            return saved(request, back, f"Restored {collection.restore(user, character_id).name}.")
        case "purge":
            return saved(request, back, f"{collection.purge(user, character_id)} is gone for good.")
    raise BadRequest
