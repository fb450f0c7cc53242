"""Actions that use the free picks from a level or a Magic rank: Talents, an Instinct point and a component."""

from typing import Literal

from rules.emberwatch.actions import Action, Change
from rules.emberwatch.actions.shifts import check_rise
from rules.emberwatch.character import Character, ComponentKey
from rules.emberwatch.definitions import GROWTH, INSTINCTS, InstinctKey
from rules.emberwatch.growth.learning import check_component
from rules.emberwatch.magic.components import COMPONENTS
from rules.emberwatch.table import Table
from rules.emberwatch.talents.talent import TakenTalent, check_choice, check_takeable
from rules.values import Line, Name, Refusal

NO_TALENT_PICK = Refusal("no_pick", f"You have no Talent to pick: each new level gives {GROWTH.talents_per_level}.")
NO_INSTINCT_PICK = Refusal("no_pick", "You have no Instinct point to place: each new level gives one.")
NO_COMPONENT_PICK = Refusal(
    "no_pick", f"You have no component to pick: each Magic rank gives one, or {GROWTH.component_price} XP buys one."
)


def offered_talent(key: str, choice: str | None, table: Table) -> TakenTalent | Refusal:
    talent = table.book.talents.get(key)
    if talent is None:
        return Refusal("unknown_talent", f"No Talent called “{key}” is on offer to this character.")
    return check_choice(talent, choice) or TakenTalent(talent=talent, choice=choice or None)


class Pick(Change):
    kind = "pick"

    def check(self, character: Character) -> Refusal | None:
        raise NotImplementedError

    def stands(self, character: Character) -> bool:
        return not self.check(character)


class TalentPicked(Pick):
    type: Literal["talent_picked"] = "talent_picked"
    taken: TakenTalent

    @property
    def label(self) -> str:
        return f"Took the Talent {self.taken.name}"

    def check(self, character: Character) -> Refusal | None:
        if not character.pending.talents:
            return NO_TALENT_PICK
        talent = self.taken.talent
        return check_takeable(talent, character.talents, {}, character) or check_choice(talent, self.taken.choice)

    def apply(self, character: Character) -> Character:
        return character.but(talents=(*character.talents, self.taken), talent_picks=character.talent_picks + 1)


class PickTalent(Action):
    type: Literal["pick_talent"] = "pick_talent"
    talent: Name
    choice: Line | None = None

    def decide(self, character: Character, table: Table) -> TalentPicked | Refusal:
        if not character.pending.talents:
            return NO_TALENT_PICK
        taken = offered_talent(self.talent, self.choice, table)
        if isinstance(taken, Refusal):
            return taken
        refusal = check_takeable(taken.talent, character.talents, table.book.talents, character)
        return refusal or TalentPicked(taken=taken)


class InstinctPicked(Pick):
    type: Literal["instinct_picked"] = "instinct_picked"
    instinct: InstinctKey

    @property
    def label(self) -> str:
        return f"Raised {INSTINCTS[self.instinct].name} with a level’s point"

    def check(self, character: Character) -> Refusal | None:
        return check_rise(character, self.instinct) if character.pending.instincts else NO_INSTINCT_PICK

    def apply(self, character: Character) -> Character:
        instincts = character.instincts | {self.instinct: character.instincts[self.instinct] + 1}
        return character.but(instincts=instincts, instinct_picks=character.instinct_picks + 1)


class PickInstinct(Action):
    type: Literal["pick_instinct"] = "pick_instinct"
    instinct: InstinctKey

    def decide(self, character: Character, table: Table) -> InstinctPicked | Refusal:
        pick = InstinctPicked(instinct=self.instinct)
        return pick.check(character) or pick


class ComponentPicked(Pick):
    type: Literal["component_picked"] = "component_picked"
    component: ComponentKey

    @property
    def label(self) -> str:
        return f"Learned the {COMPONENTS[self.component].title} with a Magic rank"

    def check(self, character: Character) -> Refusal | None:
        if not character.pending.components:
            return NO_COMPONENT_PICK
        return check_component(character.components, self.component)

    def apply(self, character: Character) -> Character:
        components = (*character.components, self.component)
        return character.but(components=components, component_picks=character.component_picks + 1)


class PickComponent(Action):
    type: Literal["pick_component"] = "pick_component"
    component: ComponentKey

    def decide(self, character: Character, table: Table) -> ComponentPicked | Refusal:
        pick = ComponentPicked(component=self.component)
        return pick.check(character) or pick
