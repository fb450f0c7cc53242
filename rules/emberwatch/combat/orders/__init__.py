"""The orders that change a fight. A class in one of these modules that names its `type` needs no registration.

aiming       whom a character's next attack or spell goes to
contests     Knockback, Disarm, Grapple, Trip and Talents' contests, and what they leave
initiative   from the GM's call to everyone's total
objects      doors, walls and other things that can be aimed at
phases       turns, phases and rounds, and the start and end of the fight
quills       the damage that a character's Quills do to an enemy
recall       taking back an attack or a spell
roster       adding and removing enemies, and their HP and Conditions
settling     landing or dismissing what waits on an enemy
strikes      attacks and spells between the party and its enemies
summons      the allies that a Summon brings
turns        Sprint and Conditional Actions
undo         taking back the latest order
volleys      an enemy's target, and several attacks at once
zones        applying and ending what an enemy's ability leaves behind

An order's docstring is its description in the API's schema.
"""

from typing import Any, ClassVar

from rules.emberwatch.anyway import Anyway
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.roles import Forbidden, Role
from rules.values import Line, Refusal, granted


class Order(Anyway):
    """A request to change the fight, as it comes from a form or the API."""

    # If players may give it too, it must fetch its fighter with `own_enemy`, `own_sheet` or `own_name`.
    gm_only: ClassVar[bool] = True
    # Undo restores the encounter and withdraws attacks, so an order that acts on a sheet cannot be undoable.
    undoable: ClassVar[bool] = False

    def check_role(self, role: Role) -> Refusal | None:
        return Forbidden("forbidden", "Only the GM can do that.") if self.gm_only and not role.is_gm else None

    def insist(self, fight: MutableFight, refusal: Refusal | None) -> None:
        """Raises `Refused` with this refusal, if there is one, unless the GM has said `anyway`."""
        granted(self.unless_waived(refusal, may_waive=fight.role.is_gm))

    def resolve(self, fight: MutableFight) -> str:
        """Changes the fight and says what happened, or raises `Refused`."""
        raise NotImplementedError

    def carry_out(self, scene: Any) -> Any:
        """Run `resolve` on a Scene. Kept for callers of that retired class."""
        return scene.run(self.resolve)


class EnemyOrder(Order):
    """An order about one enemy or summoned ally, named by its id."""

    undoable = True
    enemy: Line
