"""The warning before a lower maximum HP drops or kills a wounded character."""

from rules.emberwatch.actions.bodily import BodilyChange
from rules.emberwatch.actions.gifts import HandOverItem
from rules.emberwatch.anyway import Anyway
from rules.emberwatch.character import Character
from rules.emberwatch.combat.vitals import creature_of
from rules.emberwatch.game import EMBERWATCH
from rules.emberwatch.table import Table
from rules.engine import Action, Change
from rules.values import Refusal


def check_collapse(character: Character, action: Action[Character, Table], change: Change[Character]) -> Refusal | None:
    """Warn of any change, such as stowing an amulet, that would fell a character by lowering their maximum HP."""
    # Of the server's actions, only a gift is the character's choice, with a user there to answer a warning.
    chosen = action.who != "server" or isinstance(action, HandOverItem)
    if not (chosen and isinstance(action, Anyway) and character.wounds.damage) or isinstance(change, BodilyChange):
        return None
    before, after = creature_of(character), creature_of(EMBERWATCH.apply(character, change))
    if after.full_hp.total >= before.full_hp.total or after.status == before.status:
        return None
    message = (
        f"That lowers {character.name}’s maximum HP to {after.hp.maximum.total}, "
        f"and would leave them {after.status} at {after.hp.current} HP."
    )
    return action.unless_waived(Refusal("would_fall", message), may_waive=True)
