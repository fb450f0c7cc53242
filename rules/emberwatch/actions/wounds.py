"""Damage, healing, Soak and Defending."""

from typing import Annotated, Literal, Self

from pydantic import Field

from rules.emberwatch.actions import Action
from rules.emberwatch.actions.bodily import BodilyChange, CountedChange, DicedChange
from rules.emberwatch.character import Character
from rules.emberwatch.combat.acting import check_can_act
from rules.emberwatch.combat.creatures import Creature
from rules.emberwatch.combat.hits import Blow, DiceTotal, Guard, Hit, check_alive
from rules.emberwatch.combat.soaking import prepare_soak
from rules.emberwatch.combat.vitals import creature_of
from rules.emberwatch.combat.wounds import Boxes, Points
from rules.emberwatch.definitions import DamageTypeKey
from rules.emberwatch.table import Table
from rules.emberwatch.talents.uses import Uses, after_uses, answers_wounds, drawn_from, on_being_hurt
from rules.values import Line, Refusal
from rules.words import counted


class Wounding(BodilyChange):
    """Base for a Change that loses HP, with the Talent uses that the loss spent or triggered."""

    uses: Uses = ()

    def told(self, text: str) -> str:
        return ". ".join([text, *(use.text for use in self.uses)])

    def met_by(self, character: Character, drawn_on: tuple[str, ...] = ()) -> Self:
        """Return a copy with its Talent uses added: those in `drawn_on`, and those that a wound triggers."""
        if not (drawn_on or answers_wounds(character)):
            return self
        before = creature_of(character)
        drawn = drawn_from(character, drawn_on, in_fight=True)
        uses = (*drawn, *on_being_hurt(character, before, self.done_to(before)))
        return self.but(uses=uses) if uses else self

    def apply(self, character: Character) -> Character:
        return after_uses(super().apply(character), self.uses)


class HitTaken(Wounding, DicedChange):
    type: Literal["hit_taken"] = "hit_taken"
    blow: Blow

    @property
    def label(self) -> str:
        return self.told(self.blow.text)

    def done_to(self, creature: Creature) -> Creature:
        return self.blow.landed_on(creature)


class TakeDamage(Guard, Action):
    """Take a whole hit in one step. A Dodge is therefore chosen before the dice are seen."""

    type: Literal["take_damage"] = "take_damage"
    amount: Points
    damage_type: DamageTypeKey = "physical"
    source: Line = ""
    dodge: bool = False
    dodge_roll: DiceTotal | None = None

    def decide(self, character: Character, table: Table) -> HitTaken | Refusal:
        creature = creature_of(character)
        hit = Hit(amount=self.amount, damage_type=self.damage_type, source=self.source)
        prepared = prepare_soak(creature, hit, self, table.rules)
        blow = prepared if isinstance(prepared, Refusal) else prepared.roll(table.dice)
        if isinstance(blow, Blow) and (self.dodge or self.dodge_roll is not None):
            blow = blow.dodged(creature, table.dice, self.dodge_roll, anyway=self.anyway and table.as_gm)
        if isinstance(blow, Refusal):
            return blow
        return HitTaken(blow=blow, records=blow.records()).met_by(character, blow.talents)


class LandBlow(Action):
    """Apply a hit whose Soak dice the server has already rolled and kept."""

    type: Literal["land_blow"] = "land_blow"
    who = "server"
    blow: Blow
    dodge: bool = False
    dodge_roll: DiceTotal | None = None

    def decide(self, character: Character, table: Table) -> HitTaken | Refusal:
        creature = creature_of(character)
        dodges = self.dodge or self.dodge_roll is not None
        blow = check_alive(creature) or (
            self.blow.dodged(creature, table.dice, self.dodge_roll) if dodges else self.blow
        )
        if isinstance(blow, Refusal):
            return blow
        return HitTaken(blow=blow, records=blow.records("Dodge")).met_by(character, blow.talents)


class HpLost(Wounding):
    type: Literal["hp_lost"] = "hp_lost"
    amount: Points

    @property
    def label(self) -> str:
        return self.told(f"Took {self.amount} damage")

    def done_to(self, creature: Creature) -> Creature:
        return creature.hurt(self.amount)


class LoseHp(Action):
    """Lose HP directly, with no Soak and no added damage."""

    type: Literal["lose_hp"] = "lose_hp"
    amount: Points

    def decide(self, character: Character, table: Table) -> HpLost | Refusal:
        return check_alive(creature_of(character)) or HpLost(amount=self.amount).met_by(character)


class Healed(BodilyChange):
    type: Literal["healed"] = "healed"
    amount: Points
    # The HP actually regained, if that is less than `amount`.
    regained: Annotated[int, Field(ge=0)] | None = None

    @property
    def label(self) -> str:
        if self.regained == 0:
            return "Had nothing to heal"
        return f"Healed for {self.regained}, to full HP" if self.regained else f"Healed for {self.amount}"

    def done_to(self, creature: Creature) -> Creature:
        return creature.healed(self.amount)


class Heal(Action):
    type: Literal["heal"] = "heal"
    amount: Points

    def decide(self, character: Character, table: Table) -> Healed | Refusal:
        creature = creature_of(character)
        regained = creature.healed(self.amount).hp.current - creature.hp.current
        return check_alive(creature) or Healed(
            amount=self.amount, regained=regained if regained < self.amount else None
        )


class Stabilized(BodilyChange):
    type: Literal["stabilized"] = "stabilized"
    by: Line = ""

    @property
    def label(self) -> str:
        return f"Stabilized by {self.by}" if self.by else "Stabilized"

    def done_to(self, creature: Creature) -> Creature:
        return creature.stabilized()


class Stabilize(Action):
    type: Literal["stabilize"] = "stabilize"
    by: Line = ""

    def decide(self, character: Character, table: Table) -> Stabilized | Refusal:
        creature = creature_of(character)
        if creature.status != "dying":
            return check_alive(creature) or Refusal("not_dying", f"{character.name} is not dying.")
        return Stabilized(by=self.by)


class BeStabilized(Stabilize):
    """Be stabilized by an ally, who needs no right to edit this sheet."""

    type: Literal["be_stabilized"] = "be_stabilized"  # type: ignore[assignment]
    who = "server"


class AidGiven(CountedChange, BodilyChange):
    type: Literal["aid_given"] = "aid_given"
    to: Line

    @property
    def label(self) -> str:
        return f"Stabilized {self.to}"

    def done_to(self, creature: Creature) -> Creature:
        return creature


class GiveAid(Action):
    """Spend an Action on stabilizing an ally with no kit."""

    type: Literal["give_aid"] = "give_aid"
    who = "server"
    to: Line

    def decide(self, character: Character, table: Table) -> AidGiven:
        return AidGiven(to=self.to, took_action=table.tracked())


class TemporarySoakSet(BodilyChange):
    type: Literal["temporary_soak_set"] = "temporary_soak_set"
    boxes: Boxes

    @property
    def label(self) -> str:
        return f"Has {counted(self.boxes, 'box', 'boxes')} of temporary Soak"

    def done_to(self, creature: Creature) -> Creature:
        return creature.with_temporary_soak(self.boxes)


class SetTemporarySoak(Action):
    type: Literal["set_temporary_soak"] = "set_temporary_soak"
    boxes: Boxes

    def decide(self, character: Character, table: Table) -> TemporarySoakSet | Refusal:
        return check_alive(creature_of(character)) or TemporarySoakSet(boxes=self.boxes)


class StanceTaken(BodilyChange):
    type: Literal["stance_taken"] = "stance_taken"
    defending: bool

    @property
    def label(self) -> str:
        return "Defending" if self.defending else "No longer Defending"

    def done_to(self, creature: Creature) -> Creature:
        return creature.marked(defending=self.defending, defend_waning=False)


class Defend(Action):
    type: Literal["defend"] = "defend"
    defending: bool = True

    def decide(self, character: Character, table: Table) -> StanceTaken | Refusal:
        unable = check_can_act(creature_of(character), "Defend") if self.defending else None
        return self.unless_waived(unable, may_waive=table.as_gm) or StanceTaken(defending=self.defending)
