"""Leaving a hit or a spell on a sheet, to wait for the player's answer."""

from characters import prompts
from characters.access import sheet_for
from characters.models import Character, Prompt
from rules.emberwatch.combat.hits import Blow, Hit
from rules.emberwatch.magic.spell_effects import SentSpell

# The kinds of prompt: a hit, a hit whose Soak dice are rolled, and a spell.
WAITING = "hit"
ROLLED = "blow"
SPELL = "spell"


def send_hit(character: Character, hit: Hit) -> Prompt:
    """Leave a hit on a sheet for the player to soak. The caller has checked that the user may strike this character."""
    return prompts.send(character, WAITING, hit.landing_on(sheet_for(character).creature).model_dump(mode="json"))


def send_spell(character: Character, spell: SentSpell) -> Prompt:
    shown = {"text": spell.text, "contested": spell.contested, "choice": spell.offers_resistance}
    return prompts.send(character, SPELL, shown | {"hostile": spell.hostile, "working": spell.model_dump(mode="json")})


def leave(character: Character, what: Hit | Blow | SentSpell) -> Prompt:
    if isinstance(what, Blow):
        return prompts.send(character, ROLLED, what.model_dump(mode="json"))
    return send_hit(character, what) if isinstance(what, Hit) else send_spell(character, what)


def held_by(prompt: Prompt) -> Hit | Blow | SentSpell:
    if prompt.kind == SPELL:
        return SentSpell.model_validate(prompt.data["working"])
    return (Blow if prompt.kind == ROLLED else Hit).model_validate(prompt.data)
