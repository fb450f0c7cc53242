"""Choosing whom a character's next attacks and spells go to."""

from typing import Literal

from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.orders import Order
from rules.values import Line


class Aim(Order):
    """Aims a character's quick attacks and spells at an enemy, or their healing at a member of the party."""

    type: Literal["aim"] = "aim"
    gm_only = False
    character: Line
    target: Line

    def resolve(self, fight: MutableFight) -> str:
        fight.own_sheet(self.character)
        aim = {"ally": self.target} if self.target in fight.party else {"target": fight.seen_enemy(self.target).id}
        fight.encounter = fight.encounter.with_aim(self.character, **aim)
        return ""
