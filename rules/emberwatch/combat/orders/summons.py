"""Bringing the creature of a cast Summon into the fight."""

from collections.abc import Mapping
from typing import Literal

from rules.emberwatch.actions.spells import SPELL_ENDED
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.orders import Order
from rules.emberwatch.combat.roles import Forbidden
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.definitions import read_data
from rules.emberwatch.magic.lasting import find_lasting
from rules.frozen import frozen
from rules.values import Line, Name, Refusal, Refused, granted, refuse

SUMMONS: Mapping[int, StatBlock] = frozen({int(key): StatBlock(**row) for key, row in read_data("summons").items()})


def summoned_at(potency: int) -> StatBlock:
    """Return our unofficial stat block for a Summon of this Potency."""
    return SUMMONS[max(lowest for lowest in SUMMONS if lowest <= potency)]


class BringSummon(Order):
    """Adds the ally of a lasting Summon, named by the id of its roll. It acts with its caster, until the spell ends.

    Its figures follow the Potency. The GM may give another `block`: a saved one's id, or one written out.
    """

    type: Literal["summon"] = "summon"
    gm_only = False
    character: Line
    roll: Name
    name: Line = ""
    block: Name | StatBlock | None = None

    def resolve(self, fight: MutableFight) -> str:
        caster = fight.own_sheet(self.character).character
        lasting = granted(find_lasting(caster.lasting, self.roll) or SPELL_ENDED)
        if not lasting.has("summon"):
            refuse("not_a_summon", f"{lasting.name} summons nothing.")
        if not fight.role.sees_fight(fight.encounter):
            refuse("no_fight", "There is no fight to bring it into. It can join once the GM calls for initiative.")
        if self.block and not fight.role.is_gm:
            raise Refused(Forbidden("forbidden", "Only the GM can choose other figures for a Summon."))
        if self.roll in fight.encounter.summons:
            self.insist(fight, Refusal("already_summoned", f"{lasting.name} has brought its creature already."))
        fight.surroundings.check_enemy_limit(len(fight.encounter.enemies), 1)
        block = fight.surroundings.stat_block(self.block) if isinstance(self.block, str) else self.block
        block = block or summoned_at(lasting.spell.potency)
        name = next(fight.encounter.free_names(self.name or block.name, numbered=False))
        ally = Enemy(id=fight.new_id(), name=name, block=block, shown="all", summoner=self.character, spell=self.roll)
        encounter = fight.encounter
        fight.encounter = encounter.but(enemies=(*encounter.enemies, ally), summons=(*encounter.summons, self.roll))
        return f"{name} joins {caster.name}."
