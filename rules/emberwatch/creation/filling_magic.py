"""Fills a caster's components, and makes their first spells from them."""

from fractions import Fraction

from rules.emberwatch.book import Book
from rules.emberwatch.creation import drafting
from rules.emberwatch.creation.build import Build, character_from
from rules.emberwatch.creation.chance import role_for, shuffled
from rules.emberwatch.creation.roles import SPELL_NAMES
from rules.emberwatch.growth.gains import strongest_magic
from rules.emberwatch.magic.casting import NamedSpell, quote
from rules.emberwatch.magic.components import COMPONENTS, EFFECTS, FORMS
from rules.emberwatch.magic.spells import clash
from rules.emberwatch.sheet import Sheet
from rules.values import Dice, Refusal

FIRST_SPELLS = 3
# A first spell has the highest Potency that Lashes no more often than this.
SENSIBLE_LASH = Fraction(1, 4)


def fill_components(build: Build, book: Book, dice: Dice) -> Build:
    wanted = (*role_for(build, book, dice).components, *shuffled(dice, COMPONENTS))
    for _ in range(drafting.free_components_left(build)):
        # What a spell still lacks comes first, so that two picks already make one.
        lacking = {"effect", "form"} - {COMPONENTS[key].kind for key in build.learned}
        on_offer = [key for key in wanted if not drafting.check_next_component(build, key)]
        pick = min(on_offer, key=lambda key: COMPONENTS[key].kind not in lacking)
        build = build.but(components=(*build.components, pick))
    return build


def _first_spell(sheet: Sheet, effect: str) -> NamedSpell | None:
    """Design a starting spell for an Effect: at one target and from a distance, if the caster knows how."""
    name = SPELL_NAMES.get(f"{effect}:{strongest_magic(sheet.character)}", SPELL_NAMES[effect])
    forms = sorted(FORMS, key=lambda slug: (slug != "ray", slug == "self", FORMS[slug].cost))
    for reach in ("close", "touch", "self"):
        for form in forms:
            size = min(FORMS[form].sizes or (), default=None)
            spell = NamedSpell(name=name, effects=(effect,), form=form, range=reach, size=size, potency=1)
            if not clash(spell) and not isinstance(quoted := quote(sheet, spell), Refusal):
                return spell.but(potency=quoted.highest_potency(SENSIBLE_LASH) or 1)
    return None


def fill_spells(build: Build, book: Book) -> Build:
    """Give a caster with no spell up to three, those that harm or heal first."""
    if build.spells:
        return build
    # Every caster must take a focus, so the spells are weighed with one even before Gear is chosen.
    sheet = Sheet(character_from(build if build.weapons else build.but(weapons=("wand",)), book), book.rules)
    known = [key.partition(":")[2] for key in build.learned if COMPONENTS[key].kind == "effect"]
    spells = (_first_spell(sheet, effect) for effect in sorted(known, key=lambda slug: not EFFECTS[slug].rolls))
    return build.but(spells=tuple(filter(None, spells))[:FIRST_SPELLS])


def fill_magic(build: Build, book: Book, dice: Dice) -> Build:
    return fill_spells(fill_components(build, book, dice), book)
