"""Maneuvers: the contests that go with an attack or take its place, and the marker that each leaves."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from rules.emberwatch.combat.attack_options import is_thrown
from rules.emberwatch.combat.markers import Marker
from rules.emberwatch.definitions import listed, one_of
from rules.emberwatch.sheet import Attack, Sheet
from rules.frozen import frozen


class Maneuver(NamedTuple):
    key: str
    name: str
    marker: str
    # It can be tried with bare hands. Otherwise it takes a weapon in hand that has its key as a tag.
    unarmed: bool = False
    # It comes with a hit, so it takes no Action of its own and is over at once.
    follows_a_hit: bool = False
    # Its target can spend an Action to break free.
    holds: bool = False

    def attack_for(self, sheet: Sheet) -> Attack | None:
        """The attack with which the character can try it now."""
        held = (each for each in sheet.attacks if each.carried and each.carried.place == "hand" and not is_thrown(each))
        tagged = next((each for each in held if each.carried and self.key in each.carried.item.tags), None)
        return tagged or (sheet.attacks[0] if self.unarmed else None)

    def won_with(self, total: int) -> Marker:
        return Marker(name=self.marker, to_beat=total if self.holds else None, brief=self.follows_a_hit)


MANEUVERS: Mapping[str, Maneuver] = frozen(
    {
        each.key: each
        for each in (
            Maneuver("knockback", "Knockback", "Pushed 5 feet", follows_a_hit=True),
            Maneuver("disarm", "Disarm", "Disarmed"),
            Maneuver("grapple", "Grapple", "Grappled", unarmed=True, holds=True),
            Maneuver("trip", "Trip", "Prone", unarmed=True),
        )
    }
)
ManeuverKey = Annotated[str, one_of(MANEUVERS, "maneuver"), listed(MANEUVERS)]
