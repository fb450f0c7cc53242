"""The builder's spell composer, which opens from the Magic step."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.access import current_user
from characters import drafts
from characters.access import Seat, seat_at
from characters.composer import as_query, composer_options, typed_design
from common.forms import Typed, posted_fields, read, value_from
from common.pages import saved
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.drafting import with_spell
from rules.emberwatch.creation.filling_magic import SENSIBLE_LASH
from rules.emberwatch.magic.casting import Design, NamedSpell, Quote, quote, what_if
from rules.emberwatch.sheet import Sheet
from rules.values import Refusal, Value, granted

_NAMING = NamedSpell.model_fields.keys() - Design.model_fields.keys()


class SpellRow(NamedTuple):
    spell: NamedSpell
    # None if the draft cannot cast it.
    quote: Quote | None
    # The query that opens it in the composer.
    query: str


class Saving(Value):
    name: Typed = ""
    # The name of the spell that it replaces.
    edit: Typed = ""


def spell_rows(build: Build, sheet: Sheet) -> list[SpellRow]:
    quotes = ((spell, quote(sheet, spell)) for spell in build.spells)
    return [
        SpellRow(spell, None if isinstance(quoted, Refusal) else quoted, as_query(spell, edit=spell.name))
        for spell, quoted in quotes
    ]


@require_http_methods(["GET", "HEAD", "POST"])
def compose(request: HttpRequest, character_id: str) -> HttpResponse:
    if request.method == "POST":
        return _save(request, character_id)
    seat = seat_at(current_user(request), character_id).require_owner()
    if not seat.character.is_draft:
        return redirect(seat.character)
    build = drafts.build_of(seat.character)
    sheet = _sheet(build, seat)
    typed = typed_design(sheet, request.GET)
    design = read(Design, typed)
    quoted = design if isinstance(design, Refusal) else what_if(sheet, design)
    editing = next((spell for spell in build.spells if spell.name == request.GET.get("edit")), None)
    naming = editing.model_dump() if editing and "name" not in request.GET else request.GET
    context = {
        "seat": seat,
        "typed": typed,
        "editing": editing,
        "naming": naming,
        "sensible_lash": SENSIBLE_LASH,
        "quote": None if isinstance(quoted, Refusal) else quoted,
        "problem": quoted if isinstance(quoted, Refusal) else quoted.obstacle,
        **composer_options(sheet, typed, 1 if isinstance(design, Refusal) else design.potency, not sheet.is_caster),
    }
    return render(request, "characters/builder/spell.html", context)


def _save(request: HttpRequest, character_id: str) -> HttpResponse:
    form, saving = request.POST, value_from(Saving, request.POST)

    def edit(build: Build, seat: Seat) -> Build:
        sheet = _sheet(build, seat)
        naming = {name: value for name, value in posted_fields(NamedSpell, form).items() if name in _NAMING}
        spell = NamedSpell.model_validate(typed_design(sheet, form) | naming)
        granted(what_if(sheet, spell))
        return granted(with_spell(build, spell, "" if "as_new" in form else saving.edit))

    drafts.edit_draft(current_user(request), character_id, edit)
    magic = reverse("characters:build_step", args=[character_id, "magic"])
    return saved(request, magic, f"Saved {saving.name.strip()}.")


def _sheet(build: Build, seat: Seat) -> Sheet:
    return Sheet(drafts.reviewed(build, seat).character, seat.book.rules)
