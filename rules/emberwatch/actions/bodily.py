"""The base class for Changes to wounds and Conditions."""

from pydantic import Field

from rules.emberwatch.actions import Change
from rules.emberwatch.character import Character
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.vitals import creature_of, left_as
from rules.emberwatch.dice.records import Record


class BodilyChange(Change):
    """Base for a Change that touches only wounds and Conditions. It still applies after any earlier line is undone."""

    kind = "wound"

    def done_to(self, creature: Creature) -> Creature:
        raise NotImplementedError

    def apply(self, character: Character) -> Character:
        return left_as(character, self.done_to(creature_of(character)))


class DicedChange(Change):
    # Passed to the roll log when the line is written, and not stored with it.
    records: tuple[Record, ...] = Field((), exclude=True)


class CountedChange(Change):
    """Base for a Change that takes one of the turn's Actions when it is made in a tracked fight."""

    took_action: bool = False

    def apply(self, character: Character) -> Character:
        character = super().apply(character)
        return character.but(actions_spent=character.actions_spent + 1) if self.took_action else character
