"""A character's Quills, which hurt an enemy who lays hands on them."""

from typing import Literal

from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.hits import Hit
from rules.emberwatch.combat.orders import EnemyOrder
from rules.emberwatch.combat.orders.strikes import add_incoming
from rules.emberwatch.dice.pools import roll_sum
from rules.emberwatch.dice.records import Record
from rules.emberwatch.talents.effects import effects_of
from rules.values import Line, refuse

QUILL_DICE = 1


class Prick(EnemyOrder):
    """Rolls the damage of a character's Quills, and leaves it waiting on an enemy."""

    type: Literal["prick"] = "prick"
    gm_only = False
    undoable = False
    character: Line

    def resolve(self, fight: MutableFight) -> str:
        character, enemy = fight.own_sheet(self.character).character, fight.seen_enemy(self.enemy)
        if not any(effects_of(taken.talent).aimed == "prick" for taken in character.talents):
            refuse("talent_not_held", f"{character.name} has no Quills.")
        rolled = roll_sum(QUILL_DICE, fight.dice)
        fight.log_own_roll(self.character, Record.of("free", "Quills", rolled))
        hit = Hit(amount=rolled.total, source="Quills", ranged=False)
        add_incoming(fight, enemy, hit)
        return f"{hit.text} is waiting for {enemy.name}."
