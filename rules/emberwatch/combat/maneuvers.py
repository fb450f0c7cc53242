"""Maneuvers: the contests that go with an attack or take its place, and the marker that each leaves."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from rules.emberwatch.combat.attack_options import is_thrown
from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.markers import Marker
from rules.emberwatch.definitions import listed, one_of
from rules.emberwatch.sheet import Attack, Sheet
from rules.emberwatch.talents import uses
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
    # It comes from the Talent with the same key, and is rolled with this skill if not with the weapon's.
    from_talent: bool = False
    skill: str | None = None
    # The Condition that it leaves in place of a marker.
    inflicts: Condition | None = None

    def attack_for(self, sheet: Sheet) -> Attack | None:
        """Find the attack with which the character can try this maneuver now, or return None."""
        if self.from_talent:
            talent = uses.held(sheet.character).get(self.key)
            return self._in_hand(sheet) if talent and talent.source != "homebrew" else None
        held = (each for each in sheet.attacks if each.carried and each.carried.place == "hand" and not is_thrown(each))
        tagged = next((each for each in held if each.carried and self.key in each.carried.item.tags), None)
        return tagged or (sheet.attacks[0] if self.unarmed else None)

    @staticmethod
    def _in_hand(sheet: Sheet) -> Attack:
        return next((each for each in sheet.attacks if each.carried and each.carried.place == "hand"), sheet.attacks[0])

    def won_against(self, creature: Creature, total: int) -> Creature:
        if self.inflicts:
            return creature.under(self.inflicts.but(source=self.name))
        return creature.with_marker(self.won_with(total))

    def won_with(self, total: int) -> Marker:
        return Marker(name=self.marker, to_beat=total if self.holds else None, brief=self.follows_a_hit)


def _of_talent(name: str, marker: str, **how: Any) -> Maneuver:
    return Maneuver(name.lower().replace(" ", "-"), name, marker, from_talent=True, **how)


MANEUVERS: Mapping[str, Maneuver] = frozen(
    {
        each.key: each
        for each in (
            Maneuver("knockback", "Knockback", "Pushed 5 feet", follows_a_hit=True),
            Maneuver("disarm", "Disarm", "Disarmed"),
            Maneuver("grapple", "Grapple", "Grappled", unarmed=True, holds=True),
            Maneuver("trip", "Trip", "Prone", unarmed=True),
            _of_talent(
                "Ambush Strike", "an Action short", follows_a_hit=True, inflicts=Condition(key="disoriented", rounds=1)
            ),
            _of_talent("Horned Charge", "Pushed 5 feet", follows_a_hit=True, skill="brawling"),
            _of_talent(
                "Numbing Venom",
                "Slowed",
                follows_a_hit=True,
                skill="fortitude",
                inflicts=Condition(key="slowed", rounds=2),
            ),
            _of_talent(
                "Cutting Remark",
                "Shaken",
                skill="intimidation",
                inflicts=Condition(key="shaken", aspect="resolve", rounds=1),
            ),
            _of_talent("Parley", "Listening", skill="persuasion"),
            _of_talent("Tripwire", "Stopped", skill="craft"),
        )
    }
)
ManeuverKey = Annotated[str, one_of(MANEUVERS, "maneuver"), listed(MANEUVERS)]
