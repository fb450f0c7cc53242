"""The Actions of a turn that roll no dice: Sprint, and Conditional Actions."""

from typing import Literal

from rules.emberwatch.combat.acting import check_can_act
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.orders.phases import InRound
from rules.emberwatch.definitions import PLAY
from rules.values import Line, Name, Refusal, refuse


class Sprint(InRound):
    """Spends both of a fighter's Actions on moving, or with `sprinting` false takes that back."""

    type: Literal["sprint"] = "sprint"
    gm_only = False
    fighter: Line
    sprinting: bool = True

    def resolve(self, fight: MutableFight) -> str:
        self.require_round(fight)
        creature = fight.own_creature(self.fighter)
        feet = creature.speed.total * PLAY.sprint
        if self.sprinting:
            rooted = None if feet else Refusal("no_speed", f"{creature.name} has no Speed, and cannot Sprint.")
            self.insist(fight, check_can_act(creature, "Sprint") or rooted)
        fight.update_turn(self.fighter, sprinting=self.sprinting)
        return f"{creature.name} Sprints up to {feet} feet." if self.sprinting else f"{creature.name} does not Sprint."


class DeclareConditional(InRound):
    """Holds one of a fighter's Actions for a trigger. `text` says both, and the Action is lost when the round ends."""

    type: Literal["declare_conditional"] = "declare_conditional"
    gm_only = False
    fighter: Line
    text: Name

    def resolve(self, fight: MutableFight) -> str:
        self.require_round(fight)
        creature = fight.own_creature(self.fighter)
        self.insist(fight, check_can_act(creature, "hold an Action"))
        fight.update_turn(self.fighter, conditional=self.text)
        return f"{creature.name} holds an Action: {self.text}"


class TriggerConditional(InRound):
    """Hands a held Action back to its fighter, to be taken now."""

    type: Literal["trigger_conditional"] = "trigger_conditional"
    gm_only = False
    fighter: Line

    def resolve(self, fight: MutableFight) -> str:
        self.require_round(fight)
        creature, held = fight.own_creature(self.fighter), fight.encounter.turn(self.fighter).conditional
        if not held:
            refuse("nothing_held", f"{creature.name} holds no Conditional Action.")
        self.insist(fight, check_can_act(creature))
        fight.update_turn(self.fighter, conditional="")
        return f"{creature.name} acts now: {held}"
