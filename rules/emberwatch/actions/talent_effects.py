"""What Talents do by themselves: the uses that a roll spends, the tokens for a felled foe, and help from an ally."""

from typing import Literal

from rules.emberwatch.actions import Action
from rules.emberwatch.actions.bodily import BodilyChange
from rules.emberwatch.actions.conditions import ConditionAdded, ConditionRemoved
from rules.emberwatch.actions.shifts import spent_by
from rules.emberwatch.actions.talent_use import TalentsUsed
from rules.emberwatch.character import Character
from rules.emberwatch.combat.acting import check_conscious
from rules.emberwatch.combat.conditions import Aspect, Condition, misfit
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.vitals import creature_of
from rules.emberwatch.dice.records import Record
from rules.emberwatch.table import Table
from rules.emberwatch.talents import uses
from rules.emberwatch.talents.talent import Names
from rules.values import Line, Refusal

RALLY_DICE = 2


class DrawOnTalents(Action):
    """Spend a use of each Talent whose bonus was added to a roll."""

    type: Literal["draw_on_talents"] = "draw_on_talents"
    who = "server"
    talents: Names

    def decide(self, character: Character, table: Table) -> TalentsUsed | Refusal:
        made = tuple(uses.drawn_from(character, self.talents, in_fight=table.tracked()))
        return TalentsUsed(uses=made) if made else Refusal("counter_empty", "That Talent has no use left.")


def used_up_by(record: Record, character: Character) -> list[Action]:
    """The actions that spend what a roll drew on: a bargain's dice, and Talents with limited uses."""
    draws = any(uses.drawn_from(character, record.talents, in_fight=False)) if record.talents else False
    return [*spent_by(record, character), *([DrawOnTalents(talents=record.talents)] if draws else [])]


class FellFoe(Action):
    """Gain the tokens that Talents give for felling a foe."""

    type: Literal["fell_foe"] = "fell_foe"
    who = "server"
    enemy: Line

    def decide(self, character: Character, table: Table) -> TalentsUsed | Refusal:
        made = tuple(uses.tokens_for(character, "felling"))
        if not made:
            return Refusal("unchanged", "No Talent gains anything from that.")
        return TalentsUsed(uses=made, felled=self.enemy)


class BeRallied(Action):
    """Receive an ally's rally: lose Shaken or, if not Shaken, gain Inspired in `aspect` for one round."""

    type: Literal["be_rallied"] = "be_rallied"
    who = "server"
    by: Line
    aspect: Aspect = "resolve"

    def decide(self, character: Character, table: Table) -> ConditionAdded | ConditionRemoved | Refusal:
        creature = creature_of(character)
        if refusal := check_conscious(creature, "hear that"):
            return refusal
        if creature.has("shaken"):
            return ConditionRemoved(condition="shaken")
        if reason := misfit("inspired", 1, self.aspect):
            return Refusal("bad_condition", f"{reason}.")
        inspired = Condition(key="inspired", severity=RALLY_DICE, aspect=self.aspect, rounds=1, source=self.by)
        return ConditionAdded(condition=inspired, outweighed=creature.shrugs_off(inspired))


class ReactionRegained(BodilyChange):
    type: Literal["reaction_regained"] = "reaction_regained"
    kind = "talent"
    by: Line

    @property
    def label(self) -> str:
        return f"May Dodge again, warned by {self.by}"

    def done_to(self, creature: Creature) -> Creature:
        return creature.marked(dodged=False)


class BeWarned(Action):
    """Regain this round's spent Reaction, on an ally's warning."""

    type: Literal["be_warned"] = "be_warned"
    who = "server"
    by: Line

    def decide(self, character: Character, table: Table) -> ReactionRegained | Refusal:
        if not character.wounds.dodged:
            return Refusal("unchanged", f"{character.name} can still Dodge. Use this afterwards, to give it back.")
        return check_conscious(creature_of(character), "hear that") or ReactionRegained(by=self.by)


class OrderHeeded(BodilyChange):
    type: Literal["order_heeded"] = "order_heeded"
    kind = "talent"
    by: Line

    @property
    def label(self) -> str:
        return f"May move or attack at once, on the word of {self.by}"

    def done_to(self, creature: Creature) -> Creature:
        return creature.marked(dodged=True)

    def apply(self, character: Character) -> Character:
        return super().apply(character).but(actions_spent=character.actions_spent - 1)


class HeedOrder(Action):
    """Trade this round's Reaction for one more Action."""

    type: Literal["heed_order"] = "heed_order"
    who = "server"
    by: Line

    def decide(self, character: Character, table: Table) -> OrderHeeded | Refusal:
        if not table.tracked():
            return Refusal("no_fight", "Actions are counted only in a fight that the tracker runs.")
        return check_conscious(creature_of(character), "hear that") or OrderHeeded(by=self.by)
