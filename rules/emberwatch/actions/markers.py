"""Putting a marker such as Prone on a character, taking it off, and breaking free of a hold."""

from typing import Literal

from rules.emberwatch.actions import Action
from rules.emberwatch.actions.bodily import BodilyChange, CountedChange, DicedChange
from rules.emberwatch.character import Character
from rules.emberwatch.combat.acting import check_conscious
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.markers import Marker
from rules.emberwatch.combat.resisting import Resistance
from rules.emberwatch.combat.vitals import creature_of
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.table import Table
from rules.values import Name, Refusal


def check_marked(creature: Creature, name: str) -> Refusal | None:
    return None if creature.marker(name) else Refusal("no_marker", f"{creature.name} is not marked as {name}.")


def hold_on(creature: Creature, name: str) -> int | Refusal:
    """The total that breaks the hold of this name."""
    marker = creature.marker(name)
    if marker is None or marker.to_beat is None:
        return Refusal("not_contested", f"{creature.name} is not {name} by a contest, so has none to retry.")
    return marker.to_beat


class MarkerAdded(BodilyChange):
    type: Literal["marker_added"] = "marker_added"
    kind = "condition"
    marker: Marker

    @property
    def label(self) -> str:
        return f"Now {self.marker.name}"

    def done_to(self, creature: Creature) -> Creature:
        return creature.with_marker(self.marker)


class AddMarker(Action):
    type: Literal["add_marker"] = "add_marker"
    marker: Name
    to_beat: Total | None = None

    def decide(self, character: Character, table: Table) -> MarkerAdded:
        return MarkerAdded(marker=Marker(name=self.marker, to_beat=self.to_beat))


class MarkerRemoved(BodilyChange):
    type: Literal["marker_removed"] = "marker_removed"
    kind = "condition"
    marker: Name

    @property
    def label(self) -> str:
        return f"No longer {self.marker}"

    def done_to(self, creature: Creature) -> Creature:
        return creature.without_marker(self.marker)


class RemoveMarker(Action):
    type: Literal["remove_marker"] = "remove_marker"
    marker: Name

    def decide(self, character: Character, table: Table) -> MarkerRemoved | Refusal:
        return check_marked(creature_of(character), self.marker) or MarkerRemoved(marker=self.marker)


class HoldResisted(CountedChange, BodilyChange, DicedChange):
    type: Literal["hold_resisted"] = "hold_resisted"
    kind = "condition"
    marker: Name
    total: Total
    to_beat: Total
    freed: bool

    @property
    def label(self) -> str:
        return f"{'No longer' if self.freed else 'Still'} {self.marker}: rolled {self.total} against {self.to_beat}"

    def done_to(self, creature: Creature) -> Creature:
        return creature.without_marker(self.marker) if self.freed else creature


class BreakFree(Resistance, Action):
    """Try to break a hold, such as a Grapple, which takes an Action."""

    type: Literal["break_free"] = "break_free"
    marker: Name

    def decide(self, character: Character, table: Table) -> HoldResisted | Refusal:
        sheet = Sheet(character, table.rules)
        unable = self.unless_waived(check_conscious(sheet.creature, "break free"), may_waive=table.as_gm)
        to_beat = unable or hold_on(sheet.creature, self.marker)
        if isinstance(to_beat, Refusal):
            return to_beat
        record = self.rolled(sheet, self.marker, to_beat, table.dice, mental=False)
        if isinstance(record, Refusal):
            return record
        return HoldResisted(
            marker=self.marker,
            total=record.total,
            to_beat=to_beat,
            freed=bool(record.attempt.succeeded),
            records=(record,),
            took_action=table.tracked(),
        )
