"""What a spell is, how hard it is to control, and what it does at a Potency."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.emberwatch.magic.components import EFFECTS, FORMS, MAGIC_TABLES, RANGES, Component
from rules.frozen import frozen
from rules.values import Line, Refusal, Value, Whole
from rules.words import joined

MAX_POTENCY = 30
MAX_TARGETS = 30


class Spell(Value):
    """A spell's components, named by slug, and its Potency.

    Pass it through `check_spell` before using anything else here.
    """

    effects: Annotated[tuple[Line, ...], Field(max_length=len(EFFECTS))]
    form: Line
    range: Line
    potency: Annotated[Whole, Field(ge=1, le=MAX_POTENCY)]
    size: Annotated[Whole, Field(ge=0, le=1000)] | None = None
    targets: Annotated[Whole, Field(ge=1, le=MAX_TARGETS)] | None = None

    @property
    def components(self) -> tuple[Component, ...]:
        return (*(EFFECTS[effect] for effect in self.effects), FORMS[self.form], RANGES[self.range])

    @property
    def has_one_target(self) -> bool:
        form = FORMS[self.form]
        return not (form.area or form.leaps or (self.targets or 1) > 1)

    @property
    def form_label(self) -> str:
        form = FORMS[self.form]
        if form.sizes:
            return f"{self.size} ft {form.name}"
        return f"{form.name} to {self.targets} targets" if (self.targets or 1) > 1 else form.name

    @property
    def title(self) -> str:
        return " + ".join(EFFECTS[effect].name for effect in self.effects)

    @property
    def summary(self) -> str:
        return f"{self.title}, {self.form_label}, {RANGES[self.range].name}, Potency {self.potency}"


def check_spell(spell: Spell) -> Refusal | None:
    if not spell.effects:
        return Refusal("no_effect", "A spell needs at least one Effect.")
    named = [("Effect", effect, EFFECTS) for effect in spell.effects]
    for kind, slug, table in (*named, ("Form", spell.form, FORMS), ("Range", spell.range, RANGES)):
        if slug not in table:
            return Refusal("unknown_component", f"There is no {kind} “{slug}”: choose from {joined(table, 'or')}.")
    for effect in spell.effects:
        if spell.effects.count(effect) > 1:
            return Refusal("repeated_effect", f"{EFFECTS[effect].name} is in this spell twice: raise Potency instead.")
    form = FORMS[spell.form]
    if form.sizes and spell.size not in form.sizes:
        return Refusal("bad_size", f"The {form.title} needs a size of {joined(map(str, form.sizes), 'or')} feet.")
    if spell.size and not form.sizes:
        return Refusal("bad_size", f"The {form.title} has no sizes, so leave the size out.")
    if (spell.targets or 1) > 1 and not form.per_target:
        return Refusal("bad_targets", f"Only a Tether is priced by its targets, so leave them out for {form.name}.")
    return None


def clash(spell: Spell) -> str | None:
    """Return a warning if a spell's Form and Range make no sense together. Such a spell is still allowed."""
    form, reach = FORMS[spell.form], RANGES[spell.range]
    if form.ranges and spell.range not in form.ranges:
        return f"The {form.title} makes little sense at {reach.name} Range. Check with the GM."
    return None


def form_cost(spell: Spell) -> int:
    form = FORMS[spell.form]
    if form.per_target:
        return sum(form.cost + earlier for earlier in range(spell.targets or 1))
    return form.sizes[spell.size] if spell.size else form.cost


class Difficulty(NamedTuple):
    total: int
    arithmetic: str


def difficulty(spell: Spell, extras: Mapping[str, int] | None = None) -> Difficulty:
    """Work out a spell's Difficulty, with its arithmetic. `extras` are named surcharges, such as a Talent's."""
    effects = [EFFECTS[effect] for effect in spell.effects]
    reach = RANGES[spell.range]
    added = [(spell.form_label, form_cost(spell)), (reach.name, reach.cost), *(extras or {}).items()]
    total = spell.potency * sum(effect.cost for effect in effects) + sum(cost for _, cost in added)
    costs = " + ".join(f"{effect.name} {effect.cost}" for effect in effects)
    product = f"Potency {spell.potency} × " + (f"({costs})" if len(effects) > 1 else costs)
    return Difficulty(total, " + ".join([product, *(f"{name} {cost}" for name, cost in added)]) + f" = {total}")


def at_potency(effect: Component, potency: int) -> list[str]:
    """What an Effect does, as short phrases: the tier that it reaches, then its measures."""
    reached = [text for lowest, text in effect.tiers.items() if lowest <= potency]
    return reached[-1:] + [measure.describe(potency) for measure in effect.measures]


def bind_slowing(potency: int) -> int:
    """The feet of Speed that Bind takes."""
    return EFFECTS["bind"].measures[0].amount(potency)


class LashKind(Value):
    name: str
    help: str


LASH_KINDS: Mapping[str, LashKind] = frozen({key: LashKind(**row) for key, row in MAGIC_TABLES["lash"].items()})

OBJECT_GRADES: tuple[str, ...] = tuple(MAGIC_TABLES["objects"]["grades"])


def object_difficulty(resistance: str, intent: str) -> tuple[int, int]:
    """Return the lowest and highest Difficulty that the GM may set for changing an object."""
    low, high = MAGIC_TABLES["objects"]["bands"][OBJECT_GRADES.index(resistance) + OBJECT_GRADES.index(intent)]
    return low, high
