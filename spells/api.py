"""API routes for working out spells, the spellbook and casting."""

from fractions import Fraction
from typing import Annotated

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from accounts.access import current_user
from characters.access import seat_at
from dice.api.rolls import ROLL_REPLIES, LoggedRoll, logged
from rules.emberwatch.definitions import DamageTypeKey
from rules.emberwatch.dice.pools import Pool
from rules.emberwatch.magic.casting import Circumstances, Design, NamedSpell, Quote, lessons_for, quote, what_if
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.components import EFFECTS
from rules.emberwatch.magic.spells import MAX_POTENCY, Spell, at_potency, check_spell, clash, difficulty
from rules.values import Line, Refused, Whole, granted
from spells import casting, spellbook

router = Router(tags=["spells"])


class QuoteQuestion(Design, Circumstances):
    character: Line | None = None
    # Allows components that the character does not know, and prices them.
    what_if: bool = False
    # The chance of Lash under which `highest_potency` stays.
    risk: Annotated[float, Field(ge=0, le=1)] = 0.25


class SpellQuote(BaseModel):
    difficulty: int
    arithmetic: str
    effects: dict[str, list[str]]
    warnings: list[str]
    # The fields below are set only when a character is given.
    control: Pool | None = None
    lash_chance: float | None = None
    lash_by_potency: dict[int, float] | None = None
    highest_potency: int | None = None
    damage_type: str | None = None
    damage: Pool | None = None
    healing: Pool | None = None
    to_learn: list[str] | None = None
    price_to_learn: int | None = None


def _effects(spell: Spell) -> dict[str, list[str]]:
    return {slug: at_potency(EFFECTS[slug], spell.potency) for slug in spell.effects}


def _for_caster(quoted: Quote, risk: float) -> SpellQuote:
    lessons = lessons_for(quoted.sheet, quoted.spell)
    return SpellQuote(
        difficulty=quoted.difficulty.total,
        arithmetic=quoted.difficulty.arithmetic,
        effects=_effects(quoted.spell),
        warnings=quoted.warnings,
        control=quoted.control.pool,
        lash_chance=float(quoted.lash_chance),
        lash_by_potency={potency: float(chance) for potency, chance in quoted.curve.items()},
        highest_potency=quoted.highest_potency(Fraction(risk)),
        damage_type=quoted.damage_type,
        damage=quoted.damage_pool,
        healing=quoted.healing_pool,
        to_learn=[component.key for component in lessons.components],
        price_to_learn=lessons.price,
    )


@router.post("/spells/quote", response=SpellQuote, exclude_unset=True)
def quote_spell(request: HttpRequest, question: QuoteQuestion) -> SpellQuote:
    if question.character is not None:
        sheet = seat_at(current_user(request), question.character).sheet
        return _for_caster(granted((what_if if question.what_if else quote)(sheet, question, question)), question.risk)
    if refusal := check_spell(question):
        raise Refused(refusal)
    total, arithmetic = difficulty(question)
    warnings = [warning for warning in [clash(question)] if warning]
    return SpellQuote(difficulty=total, arithmetic=arithmetic, effects=_effects(question), warnings=warnings)


class SpellbookPage(NamedSpell):
    id: str
    difficulty: int | None
    lash_chance: float | None
    # Why it cannot be cast now.
    mark: str | None


def _described(page: spellbook.Page) -> SpellbookPage:
    return SpellbookPage(
        id=page.saved.pk,
        difficulty=page.quote.difficulty.total if page.quote else None,
        lash_chance=float(page.quote.lash_chance) if page.quote else None,
        mark=page.mark.message if page.mark else None,
        **dict(page.saved.spell),
    )


@router.get("/characters/{slug:character_id}/spells", response=list[SpellbookPage])
def read_spellbook(request: HttpRequest, character_id: str) -> list[SpellbookPage]:
    return [_described(page) for page in spellbook.pages(seat_at(current_user(request), character_id))]


@router.post("/characters/{slug:character_id}/spells", response={201: SpellbookPage})
def save_spell(request: HttpRequest, character_id: str, spell: NamedSpell) -> Status[SpellbookPage]:
    seat = seat_at(current_user(request), character_id)
    return Status(201, _described(spellbook.page_of(seat, spellbook.save(seat, spell))))


@router.put("/characters/{slug:character_id}/spells/{slug:spell_id}", response=SpellbookPage)
def replace_spell(request: HttpRequest, character_id: str, spell_id: str, spell: NamedSpell) -> SpellbookPage:
    seat = seat_at(current_user(request), character_id)
    return _described(spellbook.page_of(seat, spellbook.save(seat, spell, spell_id)))


@router.delete("/characters/{slug:character_id}/spells/{slug:spell_id}", response={204: None})
def remove_spell(request: HttpRequest, character_id: str, spell_id: str) -> Status[None]:
    spellbook.remove(seat_at(current_user(request), character_id), spell_id)
    return Status(204, None)


class SavedCast(casting.Moment, Intent):
    # The saved spell keeps this damage type for next time.
    damage_type: DamageTypeKey | None = None
    trigger: Line | None = None
    potency: Annotated[Whole, Field(ge=1, le=MAX_POTENCY)] | None = None


@router.post("/characters/{slug:character_id}/spells/{slug:spell_id}/cast", response=ROLL_REPLIES)
def cast_saved_spell(request: HttpRequest, character_id: str, spell_id: str, now: SavedCast) -> Status[LoggedRoll]:
    seat = seat_at(current_user(request), character_id)
    fields = spellbook.find(seat, spell_id).spell.model_dump(exclude={"description", "intent"})
    order = casting.CastOrder(**fields | now.model_dump(exclude_none=True), anyway=now.anyway)
    return Status(201, logged(casting.cast(seat, order)))


@router.post("/characters/{slug:character_id}/cast", response=ROLL_REPLIES)
def cast_spell(request: HttpRequest, character_id: str, order: casting.CastOrder) -> Status[LoggedRoll]:
    return Status(201, logged(casting.cast(seat_at(current_user(request), character_id), order)))


@router.post("/characters/{slug:character_id}/echo", response=ROLL_REPLIES)
def echo_spell(request: HttpRequest, character_id: str, own: casting.EchoOrder) -> Status[LoggedRoll]:
    """Repeats the character's last spell with no Control Roll, for one with a Talent such as Arcane Echo."""
    return Status(201, logged(casting.echo(seat_at(current_user(request), character_id), own)))
