"""What the GM gives or takes outside the rules: Talents, components, picks, shifts and modifiers."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberwatch.actions.overrides import Overridden, Override
from rules.emberwatch.actions.picks import offered_talent
from rules.emberwatch.character import Character, ComponentKey, Grant
from rules.emberwatch.definitions import CREATION
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.modifiers import CHOICE, Modifier
from rules.emberwatch.table import Table
from rules.emberwatch.talents.talent import TakenTalent
from rules.values import Line, Name, Refusal, Value, Whole
from rules.words import counted, joined

MOST_TALENTS, MOST_MODIFIERS = 200, 50
Extra = Annotated[Whole, Field(ge=-20, le=20)]


class TalentGranted(Overridden):
    type: Literal["talent_granted"] = "talent_granted"
    taken: TakenTalent

    @property
    def what(self) -> str:
        return f"Given the Talent {self.taken.name}"

    def apply(self, character: Character) -> Character:
        return character.but(talents=(*character.talents, self.taken))


class GrantTalent(Override):
    """Give a character a Talent. It uses no pick and needs no prerequisite."""

    type: Literal["grant_talent"] = "grant_talent"
    talent: Name
    choice: Line | None = None

    def ruling(self, character: Character, table: Table) -> TalentGranted | Refusal:
        if len(character.talents) >= MOST_TALENTS:
            return Refusal("too_many", f"A character can be given Talents up to {MOST_TALENTS} in all.")
        taken = offered_talent(self.talent, self.choice, table)
        return taken if isinstance(taken, Refusal) else TalentGranted(taken=taken, reason=self.reason)


class TalentRemoved(Overridden):
    type: Literal["talent_removed"] = "talent_removed"
    talent: Name
    name: Name
    refund: bool = False

    @property
    def what(self) -> str:
        return f"Lost the Talent {self.name}" + (", and got its pick back" if self.refund else "")

    def apply(self, character: Character) -> Character:
        talents = list(character.talents)
        places = [place for place, taken in enumerate(talents) if taken.talent.key == self.talent]
        if not places:
            return character
        del talents[places.pop()]
        counters = {key: own for key, own in character.counters.items() if places or key != self.talent}
        return character.but(
            talents=tuple(talents), counters=counters, talent_picks=character.talent_picks - self.refund
        )


class RemoveTalent(Override):
    """Take a Talent away. If it was taken more than once, the latest copy goes."""

    type: Literal["remove_talent"] = "remove_talent"
    talent: Name
    refund: bool = False

    def ruling(self, character: Character, table: Table) -> TalentRemoved | Refusal:
        for taken in character.talents:
            if taken.talent.key == self.talent:
                return TalentRemoved.model_validate(self.terms | {"name": taken.talent.name})
        return Refusal("talent_not_held", f"{character.name} does not have that Talent.")


class _Component(Value):
    component: ComponentKey
    known: bool = True


class ComponentSet(_Component, Overridden):
    type: Literal["component_set"] = "component_set"

    @property
    def what(self) -> str:
        return f"{'Given' if self.known else 'Lost'} the {COMPONENTS[self.component].title}"

    def stands(self, character: Character) -> bool:
        return self.known or self.component not in CREATION.free_components

    def apply(self, character: Character) -> Character:
        if not self.known:
            return character.but(components=tuple(key for key in character.components if key != self.component))
        return character.but(components=tuple(dict.fromkeys((*character.components, self.component))))


class SetComponent(_Component, Override):
    type: Literal["set_component"] = "set_component"

    def ruling(self, character: Character, table: Table) -> ComponentSet | Refusal:
        change = ComponentSet.model_validate(self.terms)
        free = Refusal("free_component", f"Everyone knows the {COMPONENTS[self.component].title}.")
        return change if change.stands(character) else free


class _Picks(Value):
    talents: Extra = 0
    instincts: Extra = 0
    components: Extra = 0
    shifts: Extra = 0


class PicksGranted(_Picks, Overridden):
    type: Literal["picks_granted"] = "picks_granted"

    @property
    def what(self) -> str:
        extras = {
            "Talent pick": self.talents,
            "Instinct point": self.instincts,
            "component pick": self.components,
            "Instinct shift": self.shifts,
        }
        given = [counted(number, noun) for noun, number in extras.items() if number > 0]
        lost = [counted(-number, noun) for noun, number in extras.items() if number < 0]
        return "; ".join(f"{verb} {joined(things)}" for verb, things in (("Given", given), ("Lost", lost)) if things)

    def apply(self, character: Character) -> Character:
        """Add the picks and shifts.

        Taking shifts away never leaves any owed, and those that a correction left owed stay so.
        """
        return character.but(
            talent_picks=character.talent_picks - self.talents,
            instinct_picks=character.instinct_picks - self.instincts,
            component_picks=character.component_picks - self.components,
            shifts_left=max(min(0, character.shifts_left), character.shifts_left + self.shifts),
        )


class GrantPicks(_Picks, Override):
    """Give a character picks or Instinct shifts. A negative number takes them away."""

    type: Literal["grant_picks"] = "grant_picks"

    def ruling(self, character: Character, table: Table) -> PicksGranted:
        return PicksGranted.model_validate(self.terms)


class ModifierGranted(Overridden):
    type: Literal["modifier_granted"] = "modifier_granted"
    modifier: Modifier

    @property
    def what(self) -> str:
        return f"Given {self.modifier.text}"

    def apply(self, character: Character) -> Character:
        return character.but(grants=(*character.grants, Grant(reason=self.reason, modifier=self.modifier)))


class GrantModifier(Override):
    """Give a character a modifier. The sheet names the reason as the modifier's source."""

    type: Literal["grant_modifier"] = "grant_modifier"
    modifier: Modifier

    def ruling(self, character: Character, table: Table) -> ModifierGranted | Refusal:
        if self.modifier.target == CHOICE:
            return Refusal("bad_modifier", "Name what the modifier applies to: only a Talent has a choice.")
        if len(character.grants) >= MOST_MODIFIERS:
            return Refusal("too_many", f"A character can have {MOST_MODIFIERS} modifiers from the GM. End one first.")
        return ModifierGranted(modifier=self.modifier, reason=self.reason)


class ModifierEnded(Overridden):
    type: Literal["modifier_ended"] = "modifier_ended"
    grant: Grant

    @property
    def what(self) -> str:
        return f"Lost {self.grant.modifier.text}"

    def apply(self, character: Character) -> Character:
        grants = list(character.grants)
        if self.grant in grants:
            grants.remove(self.grant)
        return character.but(grants=tuple(grants))


class EndModifier(Override):
    type: Literal["end_modifier"] = "end_modifier"
    # The modifier to remove, as the sheet lists it under `grants`.
    grant: Grant

    def ruling(self, character: Character, table: Table) -> ModifierEnded | Refusal:
        if self.grant not in character.grants:
            return Refusal("no_such_modifier", f"{character.name} has no such modifier from the GM.")
        return ModifierEnded(grant=self.grant, reason=self.reason)
