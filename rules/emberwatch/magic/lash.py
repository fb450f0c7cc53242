"""Spell Lash: what waits for the GM after a failed Control Roll, and our suggestions for it."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.wounds import Points
from rules.emberwatch.definitions import DAMAGE_TYPES, DamageTypeKey, listed, one_of
from rules.emberwatch.magic.components import MAGIC_TABLES
from rules.emberwatch.magic.spells import LASH_KINDS
from rules.values import Line, Name, Value, Whole
from rules.words import joined

MAX_LASHES = 20
SIZING = MAGIC_TABLES["lash_sizing"]

LashKey = Annotated[str, one_of(LASH_KINDS, "kind of Lash"), listed(LASH_KINDS)]


class LashOutcome(Value):
    """What a Lash does: a hit, a Condition on the caster, both, or only what its line tells."""

    kind: LashKey
    line: Line = ""
    damage: Points | None = None
    damage_type: DamageTypeKey = "arcane"
    condition: Condition | None = None

    @property
    def name(self) -> str:
        return LASH_KINDS[self.kind].name

    @property
    def text(self) -> str:
        hit = [f"{self.damage} {DAMAGE_TYPES[self.damage_type].name}"] if self.damage else []
        effects = joined([*hit, *([self.condition.text] if self.condition else [])])
        return self.name + f", {effects}" * bool(effects) + f": {self.line}" * bool(self.line)


class Lash(Value):
    """A Lash that waits for the GM."""

    # The id of the casting in the roll log, by which it is named.
    roll: Name
    spell: Name
    shortfall: Annotated[Whole, Field(ge=1, le=10**6)]
    # The spell's damage type, if it has one.
    damage_type: DamageTypeKey = "arcane"

    def sized(self, kind: str) -> LashOutcome:
        """Suggest an outcome of this kind for the Lash. It grows with the shortfall, by our own unofficial scale."""
        outcome = LashOutcome(kind=kind, damage_type=self.damage_type)
        if kind in SIZING["damage_per_point"]:
            outcome = outcome.but(damage=self.shortfall * SIZING["damage_per_point"][kind])
        if kind in SIZING["conditions"]:
            rounds = min(SIZING["most_rounds"], -(-self.shortfall // SIZING["points_per_round"]))
            outcome = outcome.but(condition=Condition(key=SIZING["conditions"][kind], rounds=rounds, source="Lash"))
        return outcome

    @property
    def suggestion(self) -> LashOutcome:
        reached = [kind for kind, shortfall in SIZING["suggested_from"].items() if shortfall <= self.shortfall]
        return self.sized(reached[-1])


def find_lash(lashes: Sequence[Lash], roll: str) -> Lash | None:
    return next((each for each in lashes if each.roll == roll), None)
