"""Objects as targets. They have no HP: one blow breaks them or does not, and magic must overcome their resistance."""

from typing import Annotated

from pydantic import Field

from rules.emberwatch.dice.pools import Total
from rules.emberwatch.dice.records import Cast, Record
from rules.emberwatch.magic.components import EFFECTS
from rules.values import Line, Name, Value, Whole
from rules.words import counted, joined

MAX_OBJECTS = 20

Threshold = Annotated[Whole, Field(ge=1, le=999)]
Breaks = Annotated[Whole, Field(ge=1, le=20)]


class SceneObject(Value):
    """A door, a wall or any other thing in the encounter that can be aimed at."""

    id: str
    name: Name
    # The damage that one blow must do to break it.
    threshold: Threshold
    # Its Object Resistance: the Control total that a spell needs to change it.
    resistance: Total
    # How many times it must be broken before it gives way, and how many times it has been.
    breaks: Breaks = 1
    broken: Annotated[Whole, Field(ge=0, le=20)] = 0
    hidden: bool = False
    # The last Effect that changed it, such as "Shape".
    changed_by: Line = ""
    struck_by: tuple[str, ...] = ()
    # `threshold`, `broken` and `changed_by` before the last roll in `struck_by`, so that it can be taken back.
    before: tuple[int, int, str] | None = None

    @property
    def destroyed(self) -> bool:
        return self.broken >= self.breaks

    @property
    def condition(self) -> str:
        if self.destroyed:
            return "Broken"
        return f"{counted(self.breaks - self.broken, 'break')} to go" if self.broken else "Whole"

    def after(self, record: Record) -> tuple["SceneObject", str]:
        """Apply an attack or a spell, and return the changed object and a message. Magic works before damage."""
        thing, told = self.but(before=(self.threshold, self.broken, self.changed_by)), []
        if record.cast and (effects := object_effects(record)):
            names = joined(EFFECTS[slug].name for slug in effects)
            if record.total >= self.resistance:
                thing = thing._changed(record.cast).but(changed_by=names)
                told.append(f"{names} takes hold of {self.name}.")
            else:
                told.append(f"{self.name} resists the {names}.")
        if record.damage and record.damage < thing.threshold:
            told.append(f"{self.name} holds against {record.damage} damage.")
        elif record.damage:
            thing = thing.but(broken=min(thing.breaks, thing.broken + 1))
            told.append(f"{self.name} {'breaks' if thing.destroyed else 'cracks'} under {record.damage} damage.")
        return thing, " ".join(told)

    def without_last(self) -> "SceneObject":
        """The object as it was before the last roll that reached it."""
        threshold, broken, changed_by = self.before or (self.threshold, self.broken, self.changed_by)
        earlier = self.struck_by[:-1]
        return self.but(threshold=threshold, broken=broken, changed_by=changed_by, struck_by=earlier, before=None)

    def _changed(self, cast: Cast) -> "SceneObject":
        thing = self.but(broken=0) if "mend" in cast.spell.effects else self
        if "temper" not in cast.spell.effects:
            return thing
        points = EFFECTS["temper"].measures[0].amount(cast.spell.potency)
        threshold = thing.threshold + (points if cast.choices.temper == "reinforce" else -points)
        return thing.but(threshold=max(1, min(999, threshold)))


def object_effects(record: Record) -> list[str]:
    """List a cast spell's Effects that work on objects."""
    return [slug for slug in record.cast.spell.effects if EFFECTS[slug].on_objects] if record.cast else []


def reaches_objects(record: Record) -> bool:
    return bool(record.damage or object_effects(record))
