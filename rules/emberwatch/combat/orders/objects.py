"""Adding, changing and removing the objects of an encounter."""

from typing import Annotated, Literal

from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.objects import MAX_OBJECTS, Breaks, SceneObject, Threshold
from rules.emberwatch.combat.orders import Order
from rules.emberwatch.combat.roles import ABSENT
from rules.emberwatch.definitions import listed, one_of
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.magic.spells import OBJECT_GRADES, object_difficulty
from rules.frozen import frozen
from rules.values import Line, Name, granted, refuse

_GRADES = frozen(dict.fromkeys(OBJECT_GRADES))
Grade = Annotated[str, one_of(_GRADES, "grade"), listed(_GRADES)]


class AddObject(Order):
    """Adds an object that can be aimed at.

    With no `resistance`, it has the middle of the book's band for its `bulk` and the `intent` behind it.
    """

    type: Literal["add_object"] = "add_object"
    undoable = True
    name: Name
    threshold: Threshold
    resistance: Total | None = None
    bulk: Grade = "Moderate"
    intent: Grade = "Weak"
    breaks: Breaks = 1
    hidden: bool = False

    def resolve(self, fight: MutableFight) -> str:
        if len(fight.encounter.objects) >= MAX_OBJECTS:
            refuse("too_many_objects", f"An encounter can hold {MAX_OBJECTS} objects. Remove one first.")
        resistance = sum(object_difficulty(self.bulk, self.intent)) // 2 if self.resistance is None else self.resistance
        given = self.model_dump(include={"name", "threshold", "breaks", "hidden"})
        added = SceneObject(id=fight.new_id(), resistance=resistance, **given)
        fight.encounter = fight.encounter.but(objects=(*fight.encounter.objects, added))
        return f"Added {self.name}: Threshold {self.threshold}, Object Resistance {resistance}."


class EditObject(Order):
    """Changes an object's figures, shows or hides it, or with `whole` repairs it."""

    type: Literal["edit_object"] = "edit_object"
    undoable = True
    object: Line
    threshold: Threshold | None = None
    resistance: Total | None = None
    hidden: bool | None = None
    whole: bool = False

    def resolve(self, fight: MutableFight) -> str:
        thing = granted(fight.encounter.object(self.object) or ABSENT)
        thing = thing.but(**self.model_dump(include={"threshold", "resistance", "hidden"}, exclude_none=True))
        fight.encounter = fight.encounter.with_object(thing.but(broken=0) if self.whole else thing)
        return f"Changed {thing.name}."


class RemoveObject(Order):
    type: Literal["remove_object"] = "remove_object"
    undoable = True
    object: Line

    def resolve(self, fight: MutableFight) -> str:
        thing = granted(fight.encounter.object(self.object) or ABSENT)
        fight.encounter = fight.encounter.but(objects=tuple(each for each in fight.encounter.objects if each != thing))
        return f"Removed {thing.name}."
