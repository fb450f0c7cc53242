"""One character stabilizing another."""

from rules.emberwatch.actions import Action
from rules.emberwatch.actions.gear import UseItem
from rules.emberwatch.actions.wounds import BeStabilized, GiveAid
from rules.emberwatch.character import Character
from rules.emberwatch.combat.acting import check_can_act
from rules.emberwatch.combat.vitals import creature_of
from rules.emberwatch.wealth.carrying import uses_left
from rules.emberwatch.wealth.items import CarriedItem
from rules.values import Refusal

HEALERS_KIT = "healers-kit"


def usable_kit(character: Character) -> CarriedItem | None:
    """Find a Healer's Kit that the character carries and that has a use left."""
    return next((each for each in character.items if each.item.key == HEALERS_KIT and uses_left(each)), None)


def first_aid(helper: Character, target: Character, *, use_kit: bool) -> tuple[Action, Action] | Refusal:
    """Build the two actions by which `helper` stabilizes `target`: the target's, then the helper's.

    The helper's takes one of their Actions. Both must happen, or neither.
    """
    if refusal := check_can_act(creature_of(helper), "help anyone"):
        return refusal
    stabilized = BeStabilized(by=helper.name)
    if not use_kit:
        return stabilized, GiveAid(to=target.name)
    if not (kit := usable_kit(helper)):
        return Refusal("no_kit", f"{helper.name} has no Healer’s Kit with a use left.")
    return stabilized, UseItem(item=kit.id, purpose=f"stabilized {target.name}"[:200])
