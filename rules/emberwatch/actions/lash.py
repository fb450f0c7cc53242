"""The action with which the GM settles a Spell Lash."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions import Action
from rules.emberwatch.actions.bodily import DicedChange
from rules.emberwatch.actions.conditions import ConditionOrder
from rules.emberwatch.character import Character
from rules.emberwatch.combat.conditions import Aspect, ConditionKey, Rounds, Severity
from rules.emberwatch.combat.hits import Blow, Guard, Hit
from rules.emberwatch.combat.soaking import boxes_against, prepare_soak
from rules.emberwatch.combat.vitals import creature_of, left_as
from rules.emberwatch.combat.wounds import Points
from rules.emberwatch.definitions import DamageTypeKey
from rules.emberwatch.magic.lash import Lash, LashKey, LashOutcome, find_lash
from rules.emberwatch.table import Table
from rules.values import ANSWERED, Line, Name, Refusal


class LashResolved(DicedChange):
    type: Literal["lash_resolved"] = "lash_resolved"
    kind = "lash"
    lash: Lash
    outcome: LashOutcome
    # The characters who are sent the Lash's hit, if not the caster.
    targets: tuple[Line, ...] = ()
    # The hit with its Soak rolled. It is set only outside a campaign, where the hit lands at once.
    blow: Blow | None = None

    @property
    def label(self) -> str:
        return f"Lash of {self.lash.spell}: {self.outcome.text}" + (f" ({self.blow.loss} HP lost)" if self.blow else "")

    @property
    def hit(self) -> Hit | None:
        if not self.outcome.damage:
            return None
        source, roll = f"the Lash of {self.lash.spell}"[:200], f"lash-{self.lash.roll}"[:200]
        return Hit(
            amount=self.outcome.damage, damage_type=self.outcome.damage_type, source=source, ranged=False, roll=roll
        )

    def stands(self, character: Character) -> bool:
        return find_lash(character.lashes, self.lash.roll) is not None

    def apply(self, character: Character) -> Character:
        creature = creature_of(character)
        creature = self.blow.landed_on(creature) if self.blow else creature
        creature = creature.under(self.outcome.condition) if self.outcome.condition else creature
        waiting = tuple(each for each in character.lashes if each.roll != self.lash.roll)
        return left_as(character, creature).but(lashes=waiting)


class ResolveLash(Action):
    """Settle a Lash, named by the id of its roll. With no `kind`, it takes the suggestion for its shortfall.

    `damage` waits as a hit on the caster, or on `targets`. `condition` falls on the caster. With neither, it is a note.
    """

    type: Literal["resolve_lash"] = "resolve_lash"
    who = "gm"
    roll: Name
    kind: LashKey | None = None
    line: Line = ""
    damage: Points | None = None
    damage_type: DamageTypeKey | None = None
    targets: Annotated[tuple[Line, ...], Field(max_length=30)] = ()
    condition: ConditionKey | None = None
    severity: Severity = 1
    aspect: Aspect | None = None
    # If left out, the Condition lasts the scene.
    rounds: Rounds | None = None

    def _outcome(self, lash: Lash) -> LashOutcome | Refusal:
        outcome = LashOutcome(kind=self.kind) if self.kind else lash.suggestion
        damage, damage_type = self.damage or outcome.damage, self.damage_type or lash.damage_type
        outcome = outcome.but(line=self.line, damage=damage, damage_type=damage_type)
        if self.condition is None:
            return outcome
        asked = self.model_dump(include={"condition", "severity", "aspect", "rounds"})
        condition = ConditionOrder(**asked, scene=True, source="Lash").made()
        return condition if isinstance(condition, Refusal) else outcome.but(condition=condition)

    def decide(self, character: Character, table: Table) -> LashResolved | Refusal:
        if not (lash := find_lash(character.lashes, self.roll)):
            return ANSWERED
        outcome = self._outcome(lash)
        if isinstance(outcome, Refusal):
            return outcome
        resolved = LashResolved(lash=lash, outcome=outcome, targets=tuple(dict.fromkeys(self.targets)))
        if table.in_campaign or not (hit := resolved.hit):
            return resolved
        creature = creature_of(character)
        prepared = prepare_soak(creature, hit, Guard(boxes=boxes_against(creature, hit)), table.rules)
        blow = prepared if isinstance(prepared, Refusal) else prepared.roll(table.dice)
        return blow if isinstance(blow, Refusal) else resolved.but(blow=blow, records=blow.records(), targets=())
