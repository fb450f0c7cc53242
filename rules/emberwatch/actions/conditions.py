"""Gaining, losing and resisting Conditions, and receiving a spell."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action
from rules.emberwatch.actions.bodily import BodilyChange, CountedChange, DicedChange
from rules.emberwatch.character import Character
from rules.emberwatch.combat.acting import check_conscious
from rules.emberwatch.combat.conditions import (
    CONDITIONS,
    Aspect,
    Condition,
    ConditionKey,
    Rounds,
    Severity,
    find,
    misfit,
)
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.hits import check_alive
from rules.emberwatch.combat.resisting import Resistance
from rules.emberwatch.combat.vitals import creature_of
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.magic.spell_effects import SentSpell
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.table import Table
from rules.values import Line, Refusal, Value


class ConditionOrder(Value):
    """A Condition as a form or the API asks for it."""

    condition: ConditionKey
    severity: Severity = 1
    rounds: Rounds | None = None
    # Without `rounds`: it ends with the scene, and not only when it is removed.
    scene: bool = False
    source: Line = ""
    aspect: Aspect | None = None
    to_beat: Total | None = None

    def made(self) -> Condition | Refusal:
        if reason := misfit(self.condition, self.severity, self.aspect):
            return Refusal("bad_condition", f"{reason}.")
        return Condition(
            key=self.condition,
            severity=min(self.severity, CONDITIONS[self.condition].most),
            scene=self.scene and not self.rounds,
            **self.model_dump(include={"rounds", "source", "aspect", "to_beat"}),
        )


class ConditionAdded(BodilyChange):
    type: Literal["condition_added"] = "condition_added"
    kind = "condition"
    condition: Condition
    outweighed: bool = False

    @property
    def label(self) -> str:
        text = self.condition.text + f" from {self.condition.source}" * bool(self.condition.source)
        return f"{text} changed nothing: the stronger one stays" if self.outweighed else f"Now {text}"

    def done_to(self, creature: Creature) -> Creature:
        return creature.under(self.condition)


class AddCondition(ConditionOrder, Action):
    type: Literal["add_condition"] = "add_condition"

    def decide(self, character: Character, table: Table) -> ConditionAdded | Refusal:
        made = self.made()
        if isinstance(made, Refusal):
            return made
        return ConditionAdded(condition=made, outweighed=creature_of(character).shrugs_off(made))


class ConditionRemoved(BodilyChange):
    type: Literal["condition_removed"] = "condition_removed"
    kind = "condition"
    condition: ConditionKey

    @property
    def label(self) -> str:
        return f"No longer {CONDITIONS[self.condition].name}"

    def done_to(self, creature: Creature) -> Creature:
        return creature.without(self.condition)


def _absent(character: Character, key: str) -> Refusal:
    return Refusal("no_condition", f"{character.name} is not {CONDITIONS[key].name}.")


class RemoveCondition(Action):
    type: Literal["remove_condition"] = "remove_condition"
    condition: ConditionKey
    # Accepted so that one body can both add and remove; they make no difference.
    severity: Severity = 1
    rounds: Rounds | None = None

    def decide(self, character: Character, table: Table) -> ConditionRemoved | Refusal:
        if not find(character.conditions, self.condition):
            return _absent(character, self.condition)
        return ConditionRemoved(condition=self.condition)


class ConditionResisted(CountedChange, BodilyChange, DicedChange):
    type: Literal["condition_resisted"] = "condition_resisted"
    kind = "condition"
    condition: ConditionKey
    total: Total
    to_beat: Total
    freed: bool

    @property
    def label(self) -> str:
        name = CONDITIONS[self.condition].name
        return f"{'No longer' if self.freed else 'Still'} {name}: rolled {self.total} against {self.to_beat}"

    def done_to(self, creature: Creature) -> Creature:
        return creature.freed_from(self.condition) if self.freed else creature


class ResistCondition(Resistance, Action):
    """Try again to resist a Condition, which takes an Action."""

    type: Literal["resist_condition"] = "resist_condition"
    condition: ConditionKey

    def decide(self, character: Character, table: Table) -> ConditionResisted | Refusal:
        held = find(character.conditions, self.condition)
        if held is None:
            return _absent(character, self.condition)
        if held.to_beat is None:
            return Refusal("not_contested", f"This {held.name} came from no contest, so there is no total to beat.")
        if refusal := self.unless_waived(check_conscious(creature_of(character), "resist"), may_waive=table.as_gm):
            return refusal
        record = self.rolled(
            Sheet(character, table.rules), held.name, held.to_beat, table.dice, mental=held.kind.mental
        )
        if isinstance(record, Refusal):
            return record
        freed = bool(record.attempt.succeeded)
        return ConditionResisted(
            condition=held.key,
            total=record.total,
            to_beat=held.to_beat,
            freed=freed,
            records=(record,),
            took_action=table.tracked(),
        )


class SpellReceived(BodilyChange, DicedChange):
    type: Literal["spell_received"] = "spell_received"
    kind = "condition"
    # The spell that was sent. Stored data and the API have it under this name.
    working: SentSpell
    # The target's roll, if they were not willing.
    total: Total | None = None
    resisted: bool = False
    # The Conditions that changed nothing, because a stronger one was there.
    outweighed: Annotated[tuple[ConditionKey, ...], Field(max_length=5)] = ()
    # What the spell's Dispel or cure removed, in words.
    lifted: Line = ""

    @property
    def label(self) -> str:
        sent = self.working
        roll = "" if self.total is None else f" (rolled {self.total} against {sent.control})"
        if self.resisted:
            return f"Resisted {sent.source}{roll}" + f", and healed for {sent.healing}" * bool(sent.healing)
        kept = "".join(f". The stronger {CONDITIONS[key].name} stays" for key in self.outweighed)
        return f"{sent.source}: {sent.text}{roll}{kept}" + f". {self.lifted}" * bool(self.lifted)

    def done_to(self, creature: Creature) -> Creature:
        return self.working.landed_on(creature, resisted=self.resisted)


class ReceiveSpell(Action):
    type: Literal["receive_spell"] = "receive_spell"
    who = "server"
    # The spell that was sent. Stored data and the API have it under this name.
    working: SentSpell
    resistance: Resistance | None = None

    def decide(self, character: Character, table: Table) -> SpellReceived | Refusal:
        sent, creature = self.working, creature_of(character)
        if refusal := check_alive(creature):
            return refusal
        outweighed = tuple(each.key for each in sent.conditions_for(creature) if creature.shrugs_off(each))
        received = SpellReceived(working=sent, outweighed=outweighed, lifted=sent.lifting(creature))
        if self.resistance is None or not sent.contested:
            return received
        sheet = Sheet(character, table.rules)
        record = self.resistance.rolled(sheet, sent.source, sent.control, table.dice, mental=sent.mental)
        if isinstance(record, Refusal):
            return record
        return received.but(total=record.total, resisted=bool(record.attempt.succeeded), records=(record,))
