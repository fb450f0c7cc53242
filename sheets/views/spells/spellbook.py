"""Views that save a spell to the spellbook or remove one."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import current_user
from characters.access import Seat, seat_at
from characters.composer import as_fields, typed_design
from common.forms import read, value_from
from common.pages import saved
from rules.emberwatch.magic.casting import Design, NamedSpell, what_if
from rules.values import granted
from sheets.views.frame import Context, sheet_page
from spells import spellbook


@sheet_page("sheets/spells/save.html")
def save(request: HttpRequest, seat: Seat) -> Context | HttpResponse:
    seat.require_actor()
    if request.method == "POST":
        spell = value_from(NamedSpell, request.POST)
        spellbook.save(seat, spell, request.GET.get("edit") if "replacing" in request.POST else None)
        url, message = reverse("sheets:spells", args=[seat.id]), f"{spell.name} is in the spellbook."
        # The page behind the drawer is still changing that spell, and its next save would overwrite it.
        return saved(request, url, message, drawer="leave" if request.GET.get("edit") else "close")
    design = granted(read(Design, typed_design(seat.sheet, request.GET)))
    editing = seat.character.spells.filter(pk=request.GET.get("edit", "")).first()
    return {"quote": granted(what_if(seat.sheet, design)), "fields": as_fields(design), "editing": editing}


@require_POST
def remove(request: HttpRequest, character_id: str, spell_id: str) -> HttpResponse:
    spell = spellbook.remove(seat_at(current_user(request), character_id), spell_id)
    return saved(request, reverse("sheets:spells", args=[character_id]), f"{spell.name} is out of the spellbook.")
