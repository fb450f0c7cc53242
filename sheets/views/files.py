"""Pages that import and export character files and portraits."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import current_user
from characters import portraits
from characters.access import seat_at
from common import limits
from common.downloads import download
from common.pages import saved
from ledger.files import written
from rules.values import Refusal, Refused
from sheets.exports.file import CharacterFile, export_character, import_character, withheld_note


def _uploaded(request: HttpRequest, limit: limits.Size) -> bytes:
    upload = request.FILES.get("file")
    if upload is None:
        raise Refused(Refusal("missing", "Choose a file first."))
    limit.check(upload.size or 0)
    return bytes(upload.read())


@require_safe
def export_file(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_at(current_user(request), character_id)
    return download(written(export_character(seat)), seat.state.name, "json", "application/json")


@require_http_methods(["GET", "HEAD", "POST"])
def import_file(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "sheets/files/import.html", {"most_mb": limits.CHARACTER_FILE.most})
    seat = import_character(current_user(request), _uploaded(request, limits.CHARACTER_FILE))
    if seat.character.is_draft:
        url = reverse("characters:build", args=[seat.id])
        return saved(request, url, f"Imported the draft of {seat.character.name}.", drawer="leave")
    return saved(
        request,
        seat.character.get_absolute_url(),
        f"Imported {seat.state.name}.{withheld_note(seat.state)}",
        drawer="leave",
    )


@login_not_required
@require_safe
def file_schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(CharacterFile.model_json_schema(), content_type="application/schema+json")


@require_http_methods(["GET", "HEAD", "POST"])
def portrait(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_at(current_user(request), character_id)
    if request.method != "POST":
        return portraits.portrait_response(seat.character)
    character, removing = seat.require_owner().character, "remove" in request.POST
    portraits.set_portrait(character, None if removing else _uploaded(request, limits.PORTRAIT))
    return saved(request, reverse("sheets:share", args=[seat.id]), f"Portrait {'removed' if removing else 'saved'}.")
