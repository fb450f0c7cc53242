"""What a Talent that is used on an ally does to them."""

from rules.emberwatch.actions import Action
from rules.emberwatch.actions.talent_effects import BeRallied, BeWarned, HeedOrder
from rules.emberwatch.character import Character
from rules.emberwatch.combat.conditions import Aspect
from rules.emberwatch.combat.hits import Hit
from rules.emberwatch.talents.effects import effects_of
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.talents.uses import held
from rules.values import Refusal


def aimed_talent(character: Character, key: str) -> Talent | Refusal:
    """The character's Talent with this key, if it is one that is used on someone else."""
    talent = held(character).get(key)
    if not (talent and effects_of(talent).aimed):
        return Refusal("talent_not_held", f"{character.name} has no such Talent to use on another.")
    return talent


def allys_action(talent: Talent, by: str, aspect: Aspect) -> Action | Refusal | None:
    """The action that the Talent gives the ally. None for Take the Blow, which takes a hit from them instead."""
    match effects_of(talent).aimed:
        case "rally":
            return BeRallied(by=by, aspect=aspect)
        case "dodge":
            return BeWarned(by=by)
        case "order":
            return HeedOrder(by=by)
        case "shield":
            return None
    return Refusal("not_for_allies", f"{talent.name} is for foes.")


def taken_over(hit: Hit) -> Hit:
    """Return an ally's hit for the character who Takes the Blow, without the benefit of the ally's Defend."""
    return hit.but(defending=None)
