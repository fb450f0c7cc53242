"""A character's named spells."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from characters.access import Seat
from characters.models import Character
from characters.writing import lock_character
from common import limits
from common.events import publish
from common.queries import prepared
from rules.emberwatch.magic.casting import Design, NamedSpell, Quote, quote, what_if
from rules.emberwatch.magic.spells import check_spell
from rules.emberwatch.sheet import Sheet
from rules.values import Refusal, Refused, granted
from spells.models import SavedSpell


class Page(NamedTuple):
    saved: SavedSpell
    quote: Quote | None
    # Why it cannot be cast now, as when one of its components was undone.
    mark: Refusal | None


def page_of(seat: Seat, saved: SavedSpell) -> Page:
    quoted = what_if(seat.sheet, saved.spell)
    return Page(saved, None, quoted) if isinstance(quoted, Refusal) else Page(saved, quoted, quoted.obstacle)


@prepared
def saved_spells(character_id: str) -> QuerySet[SavedSpell]:
    return SavedSpell.objects.filter(character=character_id)


def pages(seat: Seat) -> list[Page]:
    return [page_of(seat, saved) for saved in saved_spells(seat.id)]


def stranded(seat: Seat, after: Sheet) -> list[str]:
    """Name the saved spells that the seat's sheet can cast and the sheet `after` cannot."""
    before = seat.sheet
    spells = (saved.spell for saved in saved_spells(seat.id)) if before.is_caster else ()
    castable = (spell for spell in spells if not isinstance(quote(before, spell), Refusal))
    return [spell.name for spell in castable if isinstance(quote(after, spell), Refusal)]


def find(seat: Seat, spell_id: str) -> SavedSpell:
    return get_object_or_404(seat.character.spells, pk=spell_id)


@transaction.atomic
def copy_in(character: Character, spells: Sequence[NamedSpell]) -> list[SavedSpell]:
    """Add well-formed spells to a spellbook, castable or not, as from a file or another character."""
    if refusals := [refusal for spell in spells if (refusal := check_spell(spell))]:
        raise Refused(*refusals)
    lock_character(character.pk)
    limits.SPELLS.check(character.spells.count(), adding=len(spells))
    publish(*character.topics)
    return [character.spells.create(data=spell.model_dump(mode="json")) for spell in spells]


def save(seat: Seat, spell: NamedSpell, spell_id: str | None = None) -> SavedSpell:
    """Add a spell to the spellbook, or replace one.

    One with components still to be learned may be saved too, and is marked until they are.
    """
    granted(what_if(seat.require_actor().sheet, spell))
    if spell_id is None:
        return copy_in(seat.character, [spell])[0]
    seat.character.spells.filter(pk=spell_id).update(data=spell.model_dump(mode="json"))
    publish(*seat.character.topics)
    return find(seat, spell_id)


def remember_damage_type(seat: Seat, cast: Design, name: str) -> None:
    """Store the damage type just cast on the saved spell of this name, if its Effects and Form match."""
    for saved in seat.character.spells.filter(data__name=name):
        spell = saved.spell
        if (spell.effects, spell.form) == (cast.effects, cast.form) and spell.damage_type != cast.damage_type:
            picked = spell.but(damage_type=cast.damage_type)
            if not isinstance(what_if(seat.sheet, picked), Refusal):
                save(seat, picked, saved.pk)


def remove(seat: Seat, spell_id: str) -> NamedSpell:
    saved = find(seat.require_actor(), spell_id)
    saved.delete()
    publish(*seat.character.topics)
    return saved.spell
