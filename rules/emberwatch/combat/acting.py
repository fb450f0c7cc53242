"""Who can act: nobody at 0 HP or below, and nobody who is Immobilized."""

from rules.emberwatch.combat.creatures import Creature
from rules.values import Refusal


def check_conscious(creature: Creature, doing: str = "act") -> Refusal | None:
    """Refuse a creature that is down or dead. A Reaction, or a try at breaking free, needs only this check."""
    if creature.status == "up":
        return None
    state = "unconscious" if creature.status == "stable" else creature.status
    return Refusal("not_conscious", f"{creature.name} is {state}, and cannot {doing}.")


def check_can_act(creature: Creature, doing: str = "act") -> Refusal | None:
    """Refuse a creature that is down, dead or Immobilized. Having spent this turn's Actions is no bar."""
    if creature.status == "up" and creature.has("immobilized"):
        return Refusal("immobilized", f"{creature.name} is Immobilized, and cannot {doing}.")
    return check_conscious(creature, doing)
