"""The Share page, and the read-only sheet that a share link or an offline phone shows."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.access import current_user
from characters import portraits, prose
from characters.access import Seat, seat_at, sheet_for
from characters.models import Character
from characters.sharing import set_shared, shared_character
from common import limits
from common.forms import pressed
from common.pages import saved
from common.printing import missing_glyphs
from rules.emberwatch.sheet import Sheet
from sheets.exports import wording
from sheets.exports.file import would_withhold
from sheets.exports.printed import chapters_of, sheet_data
from sheets.exports.stat_block import stat_block
from sheets.views.frame import Context, sheet_page


@sheet_page("sheets/files/share.html")
def share(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    if request.method == "POST":
        shared = pressed(request.POST, "shared") == "true"
        set_shared(seat, shared)
        return saved(request, request.path, "The link is ready." if shared else "That link no longer works.")
    token = seat.character.share_token if seat.is_owner else None
    return {
        "missing": missing_glyphs(sheet_data(seat, private_notes=True)),
        "withheld": would_withhold(seat),
        "link": reverse("sheets:shared", args=[token]) if token else "",
        "stat_block": stat_block(seat.sheet),
        "portrait_mb": limits.PORTRAIT.most,
    }


def _read_only(character: Character, sheet: Sheet, chapters: dict[str, list[wording.Entry]]) -> Context:
    return {
        "character": character,
        "sheet": sheet,
        "state": sheet.character,
        "standing": wording.standing(sheet),
        "chapters": chapters.items(),
    }


@login_not_required
@require_safe
def shared_sheet(request: HttpRequest, token: str) -> HttpResponse:
    character = shared_character(token)
    private = sheet_for(character)
    sheet = Sheet(private.character.without_reasons(), private.rules)
    concept = {passage.field: passage for passage in character.passages.filter(field__in=prose.CONCEPT)}
    context = _read_only(character, sheet, wording.public_chapters(sheet) | {"Story": wording.story(concept)})
    context["portrait_url"] = request.build_absolute_uri(reverse("sheets:shared_portrait", args=[token]))
    response = render(request, "sheets/files/shared.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@login_not_required
@require_safe
def shared_portrait(request: HttpRequest, token: str) -> HttpResponse:
    return portraits.portrait_response(shared_character(token))


@require_safe
def offline_copy(request: HttpRequest, character_id: str) -> HttpResponse:
    seat = seat_at(current_user(request), character_id)
    return render(
        request, "offline/sheet.html", _read_only(seat.character, seat.sheet, chapters_of(seat, private_notes=True))
    )
