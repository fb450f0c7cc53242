"""Taking back the latest order."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.combat.consequences import AttackWithdrawn, FallWithdrawn
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.orders import Order
from rules.values import Whole, refuse


class TakeBack(Order):
    """Undoes the order that made `revision`, if it is the latest and concerns only enemies or their attacks."""

    type: Literal["undo"] = "undo"
    revision: Annotated[Whole, Field(ge=0, le=2**31)]

    def resolve(self, fight: MutableFight) -> str:
        if self.revision != fight.before.revision or fight.before.previous is None:
            refuse("too_late", "Only the latest change to an enemy can be undone, and that is not it.")
        for fighter, turn in fight.encounter.turns.items():
            for roll in reversed(turn.attacks):
                if roll not in fight.before.previous.turn(fighter).attacks:
                    fight.cause(AttackWithdrawn(roll))
        for enemy in fight.before.previous.enemies:
            if enemy.up and (now := fight.encounter.enemy(enemy.id)) and not now.up:
                fight.cause(FallWithdrawn(enemy.id))
        fight.encounter = fight.before.previous.with_party(fight.party)
        return "Undone."
