"""What a cast Heal, Vigor, Influence, Expose or Bind does to a Creature."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.combat.conditions import Aspect, Condition, Severity, misfit
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.dice.records import Record
from rules.emberwatch.magic.spells import bind_slowing
from rules.values import Line, Refusal, Value, Whole
from rules.words import joined

LANDING_EFFECTS = ("heal", "vigor", "influence", "expose", "bind")


class Intent(Value):
    """The caster's choices for Vigor and Influence."""

    vigor: Literal["fortified", "weakened"] = "fortified"
    vigor_aspect: Aspect = "soak"
    influence: Literal["inspired", "shaken"] = "inspired"
    influence_aspect: Aspect = "resolve"


class SentSpell(Value):
    """The effects of a cast spell, ready to land on a target."""

    source: Line
    potency: Severity
    control: Total
    healing: Annotated[Whole, Field(ge=0, le=999)] = 0
    binds: bool = False
    conditions: Annotated[tuple[Condition, ...], Field(max_length=3)] = ()
    # The id of the logged roll that it came from.
    roll: Line = ""

    @property
    def contested(self) -> bool:
        """Whether a target who is not willing has anything to resist."""
        return self.binds or bool(self.conditions)

    @property
    def mental(self) -> bool:
        return any(condition.kind.mental for condition in self.conditions)

    @property
    def _slowed(self) -> Condition:
        feet = bind_slowing(self.potency)
        return Condition(key="slowed", feet=feet, rounds=self.potency, source=self.source, to_beat=self.control)

    @property
    def text(self) -> str:
        parts = [condition.text for condition in (*self.conditions, *[self._slowed] * self.binds)]
        return joined([f"{self.healing} healing"] * bool(self.healing) + parts)

    @property
    def offers_resistance(self) -> bool:
        return any(each.key == "fortified" and each.aspect in DAMAGE_TYPES for each in self.conditions)

    def warding(self, damage_type: str) -> "SentSpell":
        """Set the damage type that Vigor protects against, which is the target's choice."""
        if not self.offers_resistance:
            return self
        chosen = (each.but(aspect=damage_type) if each.key == "fortified" else each for each in self.conditions)
        return self.but(conditions=tuple(chosen))

    def conditions_for(self, creature: Creature) -> list[Condition]:
        conditions = list(self.conditions)
        if self.binds:
            conditions.append(self._slowed)
            if not self._slowed.speed_left(creature.full_speed.total):
                conditions.append(self._slowed.but(key="immobilized", feet=None))
        return conditions

    def landed_on(self, creature: Creature, *, resisted: bool = False) -> Creature:
        """Return the creature after the spell.

        Healing is not contested, so it lands even on one who resists the rest.
        """
        if self.healing:
            creature = creature.healed(self.healing)
        return creature if resisted else creature.under(*self.conditions_for(creature))


def lands(record: Record) -> bool:
    return record.cast is not None and any(effect in LANDING_EFFECTS for effect in record.cast.spell.effects)


def working_from(record: Record, source: str, intent: Intent) -> SentSpell | Refusal:
    if record.cast is None or not lands(record):
        return Refusal("nothing_to_send", "Only a cast Heal, Vigor, Influence, Expose or Bind can be sent this way.")
    effects, potency, source = record.cast.spell.effects, record.cast.spell.potency, source[:200]
    wanted: dict[str, tuple[str, int, str | None]] = {
        "vigor": (intent.vigor, potency, intent.vigor_aspect),
        "influence": (
            intent.influence,
            1 if intent.influence_aspect == "resolve" else potency,
            intent.influence_aspect,
        ),
        "expose": ("vulnerable", 1, None),
    }
    conditions = []
    for effect, (key, severity, aspect) in wanted.items():
        if effect in effects:
            if reason := misfit(key, severity, aspect):
                return Refusal("bad_aspect", f"{reason}.")
            made = Condition(key=key, severity=severity, aspect=aspect, source=source)
            made = made.but(scene=True) if effect == "vigor" else made.but(rounds=potency)
            conditions.append(made if made.kind.boon else made.but(to_beat=record.total))
    return SentSpell(
        source=source,
        potency=potency,
        control=record.total,
        healing=record.healing or 0,
        binds="bind" in effects,
        conditions=tuple(conditions),
    )
