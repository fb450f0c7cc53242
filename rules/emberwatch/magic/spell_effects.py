"""What a spell, or an enemy's ability, does to a Creature besides damage."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.emberwatch.combat.conditions import Condition, Severity
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.markers import Marker
from rules.emberwatch.definitions import DAMAGE_TYPES
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.dice.records import Record
from rules.emberwatch.magic.choices import Intent
from rules.emberwatch.magic.spells import bind_slowing
from rules.values import Line, Refusal, Value, Whole
from rules.words import counted, joined

LANDING_EFFECTS = ("heal", "vigor", "influence", "expose", "bind", "force", "dispel")
# The Conditions that Vigor can cure.
AILMENTS = ("exhausted", "infected", "weakened")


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
    from_enemy: bool = False
    marker: Marker | None = None
    dispels: bool = False
    cures: bool = False
    # Its Bind can be Dispelled. Ledger lines written before Dispel could be sent have it false.
    dispellable: bool = False

    @property
    def contested(self) -> bool:
        """Whether a target who is not willing has anything to resist."""
        return self.binds or bool(self.conditions or self.marker)

    @property
    def hostile(self) -> bool:
        """Whether the spell hinders its target, who would therefore normally resist it."""
        return self.binds or bool(self.marker) or any(not each.kind.boon for each in self.conditions)

    @property
    def mental(self) -> bool:
        return any(condition.kind.mental for condition in self.conditions)

    @property
    def _slowed(self) -> Condition:
        feet = bind_slowing(self.potency)
        slowed = Condition(key="slowed", feet=feet, rounds=self.potency, source=self.source, to_beat=self.control)
        return slowed.but(potency=self.potency) if self.dispellable else slowed

    @property
    def text(self) -> str:
        parts = [condition.text for condition in (*self.conditions, *[self._slowed] * self.binds)]
        parts += [self.marker.name] if self.marker else []
        parts += [f"a Dispel of Potency {self.potency}"] * self.dispels + ["a cure"] * self.cures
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

    def lifts(self, condition: Condition) -> bool:
        """Whether the spell Dispels or cures this Condition. A cure must beat the total that inflicted it."""
        if self.dispels and condition.potency and condition.potency <= self.potency:
            return True
        return self.cures and condition.key in AILMENTS and self.control > (condition.to_beat or 0)

    def landed_on(self, creature: Creature, *, resisted: bool = False) -> Creature:
        """Return the creature after the spell.

        Healing, a cure and Dispel are not contested, so they land even on one who resists the rest.
        """
        if lifted := [each.key for each in creature.conditions if self.lifts(each)]:
            creature = creature.without(*lifted)
        if self.healing:
            creature = creature.healed(self.healing)
        if resisted:
            return creature
        creature = creature.under(*self.conditions_for(creature))
        return creature.with_marker(self.marker) if self.marker else creature

    def lifting(self, creature: Creature) -> str:
        """Describe what the spell's Dispel or cure removes from this creature, or return "" if it has neither."""
        if not (self.dispels or self.cures):
            return ""
        lifted = joined(each.name for each in creature.conditions if self.lifts(each))
        return f"No longer {lifted}" if lifted else "It lifts nothing"


def lands(record: Record) -> bool:
    return record.cast is not None and any(effect in LANDING_EFFECTS for effect in record.cast.spell.effects)


def _conditions(chosen: Intent, effects: tuple[str, ...], potency: int) -> Iterator[Condition]:
    if chosen.vigor and chosen.vigor != "cure":
        severity = potency if chosen.vigor_aspect else 1
        yield Condition(key=chosen.vigor, severity=severity, aspect=chosen.vigor_aspect, scene=True)
    if chosen.influence:
        severity = 1 if chosen.influence_aspect == "resolve" else potency
        yield Condition(key=chosen.influence, severity=severity, aspect=chosen.influence_aspect, rounds=potency)
    if "expose" in effects:
        yield Condition(key="vulnerable", rounds=potency)


def sent_spell_from(record: Record, source: str, intent: Intent) -> SentSpell | Refusal:
    """Build the SentSpell for a cast spell. `intent` gives any choice that its casting left open."""
    if record.cast is None or not lands(record):
        names = joined((effect.title() for effect in LANDING_EFFECTS), "or")
        return Refusal("nothing_to_send", f"Only a cast {names} can be sent this way.")
    effects, potency, source = record.cast.spell.effects, record.cast.spell.potency, source[:200]
    chosen = record.cast.choices.fixed_by(intent, effects, hostile=False)
    if isinstance(chosen, Refusal):
        return chosen
    return SentSpell(
        source=source,
        potency=potency,
        control=record.total,
        healing=record.healing or 0,
        binds="bind" in effects,
        conditions=tuple(
            each.but(source=source, potency=potency, to_beat=None if each.kind.boon else record.total)
            for each in _conditions(chosen, effects, potency)
        ),
        marker=Marker(name=f"Moved {counted(potency, 'yard')}", brief=True) if "force" in effects else None,
        dispels="dispel" in effects,
        cures=chosen.vigor == "cure",
        dispellable=True,
    )
