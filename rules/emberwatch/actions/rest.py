"""Actions for a Rest and for Taking a Breath."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.moments import after
from rules.emberwatch.character import Character
from rules.emberwatch.combat.hits import check_alive
from rules.emberwatch.combat.moments import END_OF_SCENE
from rules.emberwatch.combat.vitals import creature_of, left_as
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.table import Table
from rules.emberwatch.talents.counters import after_rest
from rules.emberwatch.wealth.carrying import ItemId, carried_by, missing_item, with_item
from rules.emberwatch.wealth.items import CarriedItem
from rules.values import Line, Name, Prose, Refusal, Value
from rules.words import counted

REST_HEALING = 12
MOST_RECOVERIES = 10

RecoveryKind = Literal["heal", "repair", "identify"]


def unidentified(character: Character) -> list[CarriedItem]:
    return [carried for carried in character.items if carried.identified < len(carried.item.hidden)]


class Recovery(Value):
    kind: RecoveryKind
    # What Identify studied, if there was anything to study.
    item: ItemId | None = None
    item_name: Line = ""
    # The HP or Soak boxes that came back. A line that does not say is taken to have had its full effect.
    regained: Annotated[int, Field(ge=0)] | None = None

    @property
    def text(self) -> str:
        if self.kind == "identify":
            return f"identified a property of {self.item_name}" if self.item_name else "found nothing to Identify"
        if self.regained == 0:
            return "had nothing to heal" if self.kind == "heal" else "had no Soak to repair"
        return f"healed for {self.regained or REST_HEALING}" if self.kind == "heal" else "repaired all Soak"

    def taken_by(self, character: Character) -> Character:
        if self.kind == "identify":
            studied = next((carried for carried in unidentified(character) if carried.id == self.item), None)
            return with_item(character, studied.but(identified=studied.identified + 1)) if studied else character
        creature = creature_of(character)
        return left_as(character, creature.healed(REST_HEALING) if self.kind == "heal" else creature.repaired())


class Rested(Change):
    type: Literal["rested"] = "rested"
    kind = "rest"
    recoveries: Annotated[tuple[Recovery, ...], Field(min_length=1, max_length=MOST_RECOVERIES)]

    @property
    def label(self) -> str:
        return "Rested and " + ", then ".join(recovery.text for recovery in self.recoveries)

    def apply(self, character: Character) -> Character:
        character = after_rest(after(character, END_OF_SCENE))
        character = character.but(lasting=tuple(each for each in character.lasting if each.until != "rest"))
        for recovery in self.recoveries:
            character = recovery.taken_by(character)
        return character


class Rest(Action):
    type: Literal["rest"] = "rest"
    recovery: RecoveryKind
    # Further Recovery Actions, for a character whose Talents give more than one.
    also: Annotated[tuple[RecoveryKind, ...], Field(max_length=MOST_RECOVERIES - 1)] = ()
    # The item to Identify. Left out, it is the first with anything to find.
    item: ItemId | None = None

    def decide(self, character: Character, table: Table) -> Rested | Refusal:
        if refusal := check_alive(creature_of(character)):
            return refusal
        if creature_of(character).status == "dying" and "heal" not in (self.recovery, *self.also):
            return Refusal("dying", f"{character.name} is dying, and can only Heal in a Rest. Stabilize them first.")
        allowed = max(1, Sheet(character, table.rules).recovery_actions.total)
        if len(self.also) >= allowed:
            return Refusal("too_many_recoveries", f"{character.name} has {counted(allowed, 'Recovery Action')} a Rest.")
        if self.item is not None and not carried_by(character, self.item):
            return missing_item(character)
        character, recoveries = after_rest(after(character, END_OF_SCENE)), []
        for kind in (self.recovery, *self.also):
            recovery = Recovery(kind=kind)
            if kind == "identify" and (choices := unidentified(character)):
                studied = next((carried for carried in choices if carried.id == self.item), choices[0])
                recovery = recovery.but(item=studied.id, item_name=studied.name)
            before, character = creature_of(character), recovery.taken_by(character)
            now = creature_of(character)
            regained = now.hp.current - before.hp.current + now.soak.current - before.soak.current
            recoveries.append(recovery.but(regained=regained))
        return Rested(recoveries=tuple(recoveries))


class Breath(Value):
    partner: Name
    topic: Line = ""
    line: Prose = ""


class BreathTaken(Breath, Change):
    type: Literal["breath_taken"] = "breath_taken"
    kind = "story"

    @property
    def label(self) -> str:
        return f"Took a Breath with {self.partner}"

    def apply(self, character: Character) -> Character:
        return character


class TakeBreath(Breath, Action):
    type: Literal["take_breath"] = "take_breath"

    def decide(self, character: Character, table: Table) -> BreathTaken:
        return BreathTaken(partner=self.partner, topic=self.topic, line=self.line)
