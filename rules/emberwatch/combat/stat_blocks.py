"""The stat blocks that a GM writes, and their attacks."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.emberwatch.combat.conditions import Condition, Rounds, Severity
from rules.emberwatch.combat.markers import Marker
from rules.emberwatch.combat.wounds import Boxes
from rules.emberwatch.definitions import DAMAGE_TYPES, DamageTypeKey
from rules.emberwatch.dice.pools import Keep, Pool, PoolSize
from rules.emberwatch.magic.spell_effects import SentSpell
from rules.values import Line, Name, Prose, Value, Whole
from rules.words import counted, joined

MAX_ATTACKS = 8


class EnemyAttack(Value):
    """Anything that an enemy spends an Action and a roll on: a blow, a breath, a healing or a curse."""

    name: Name
    dice: PoolSize
    keep: Keep = 3
    damage_type: DamageTypeKey = "physical"
    ranged: bool = False
    savage: bool = False
    # What its roll is: damage, healing, or only the total that resisting its Condition or marker must match.
    does: Literal["damage", "heal", "condition"] = "damage"
    # True: it reaches any number, and cover does not count. False: one target. Left out, the GM judges each time.
    area: bool | None = None
    # The target may resist the Condition and marker, unless the Condition is a boon.
    # If the attack also does damage, they resist a roll of the enemy's default pool.
    inflicts: Condition | None = None
    marker: Line = ""
    # It is a spell of this Potency, so its Condition can be Dispelled.
    potency: Severity | None = None
    # It stays for this many rounds as a zone, and can reach each target once in each.
    lasts: Rounds | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.does == "condition" and not (self.inflicts or self.marker):
            raise ValueError("with no damage and no healing, it needs a Condition or a marker")
        return self

    @property
    def helps(self) -> bool:
        """Whether this ability heals or gives a boon, and so is meant for the enemy's own side."""
        boon = self.does == "condition" and self.inflicts is not None and self.inflicts.kind.boon
        return self.does == "heal" or boon

    @property
    def text(self) -> str:
        pool = Pool(dice=self.dice, keep=self.keep, savage=self.savage)
        rolled = {"damage": f" {DAMAGE_TYPES[self.damage_type].name}", "heal": " healing", "condition": ""}[self.does]
        brings = joined(filter(None, (self.inflicts.text if self.inflicts else "", self.marker)))
        reach = ", area" if self.area else ", ranged" * self.ranged
        stays = f", stays {counted(self.lasts, 'round')}" if self.lasts else ""
        return f"{pool}{rolled}{reach}" + f", {brings}" * bool(brings) + stays

    def sent(self, source: str, total: int, to_beat: int) -> SentSpell | None:
        """Build the SentSpell for this attack's healing, Condition and marker, or return None if it only does damage.

        `total` is the attack's roll, and `to_beat` is the total that resisting it must match.
        """
        if self.does == "damage" and not (self.inflicts or self.marker):
            return None
        source, brought = source[:200], [self.inflicts] if self.inflicts else []
        return SentSpell(
            source=source,
            potency=self.potency or 1,
            control=to_beat,
            healing=total if self.does == "heal" else 0,
            conditions=tuple(
                each.but(
                    source=source,
                    potency=self.potency,
                    scene=not each.rounds,
                    to_beat=None if each.kind.boon else to_beat,
                )
                for each in brought
            ),
            marker=Marker(name=self.marker, to_beat=to_beat) if self.marker else None,
        )


class StatBlock(Value):
    """The figures of one kind of enemy, as a GM writes them."""

    name: Name
    hp: Annotated[Whole, Field(ge=1, le=9999)]
    soak: Boxes = 0
    speed: Annotated[Whole, Field(ge=0, le=999)] = 30
    # The default pool: for initiative, contests and any other check.
    dice: PoolSize = 4
    keep: Keep = 3
    resistances: dict[DamageTypeKey, Annotated[Whole, Field(ge=-30, le=99)]] = {}
    immunities: Annotated[tuple[DamageTypeKey, ...], Field(max_length=len(DAMAGE_TYPES))] = ()
    attacks: Annotated[tuple[EnemyAttack, ...], Field(max_length=MAX_ATTACKS)] = ()
    # For the GM alone, whatever else is shown.
    notes: Prose = ""

    @property
    def defences(self) -> list[str]:
        resisted = (f"{DAMAGE_TYPES[key].name} {points:+}" for key, points in self.resistances.items() if points)
        return [
            *(text.replace("-", "−") for text in resisted),
            *(f"Immune to {DAMAGE_TYPES[key].name}" for key in self.immunities),
        ]
