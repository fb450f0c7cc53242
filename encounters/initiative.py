"""From the GM's call for initiative to the first round."""

from typing import Literal

from django.utils import timezone

from characters.access import Seat
from common.randomness import system_dice
from dice.calls import CallOrder, ask_everyone, close_call, prompts_for
from dice.roller import Roller, RollOrder
from encounters.scene import Order, Scene
from rules.emberwatch.combat.enemies import Group, Throwing
from rules.emberwatch.definitions import InstinctKey, SkillKey
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.dice.roll_plans import INITIATIVE_PAIRINGS, Pairing
from rules.values import Line, Refusal, Refused, granted

NOT_CALLED = Refusal("no_initiative", "The GM has not called for initiative.")
BEGUN = Refusal("fight_begun", "The fight has begun already.")


def called_pairing(scene: Scene) -> Pairing:
    if scene.state.pairing is None:
        raise Refused(NOT_CALLED)
    return scene.state.pairing


def stop_asking(scene: Scene) -> None:
    if scene.fight.call_id:
        close_call(scene.member, scene.fight.call_id)
        scene.fight.call = None


def roll_for_groups(scene: Scene) -> None:
    """For each that has not rolled, such as one that arrives in the middle of a fight."""
    for group in (1, 2):
        if group not in scene.state.groups and (leader := scene.state.leader_of(group)):
            record = granted(leader.checking("initiative", "Initiative", Throwing(), system_dice))
            scene.log(leader, record)
            scene.state = scene.state.but(groups=scene.state.groups | {group: record.total})


def roll_for_hero(scene: Scene, seat: Seat) -> int:
    pairing = called_pairing(scene)
    order = RollOrder(kind="initiative", skill=pairing.skill, instinct=pairing.instinct, call=scene.fight.call_id)
    total = Roller.for_character(seat).roll(order).record.total
    scene.state = scene.state.with_initiative(seat.id, total)
    return total


class CallInitiative(Order):
    """With the key of a preset, or with any skill and Instinct. Calling again starts the rolls afresh."""

    type: Literal["call_initiative"] = "call_initiative"
    preset: Line = ""
    skill: SkillKey | None = None
    instinct: InstinctKey | None = None

    def _pairing(self) -> Pairing:
        if self.preset in INITIATIVE_PAIRINGS:
            return INITIATIVE_PAIRINGS[self.preset]
        if self.skill and self.instinct and not self.preset:
            return Pairing(name="", skill=self.skill, instinct=self.instinct)
        presets = ", ".join(INITIATIVE_PAIRINGS)
        raise Refused(Refusal("no_pairing", f"Give a skill and an Instinct, or one of the presets: {presets}."))

    def carry_out(self, scene: Scene) -> str:
        if scene.state.stage == "running":
            raise Refused(BEGUN)
        pairing, fight = self._pairing(), scene.fight
        stop_asking(scene)
        asked = CallOrder(kind="initiative", skill=pairing.skill, instinct=pairing.instinct)
        fight.call = ask_everyone(scene.member, asked)
        fight.round_began = fight.last_round_began = timezone.now()
        scene.state = scene.state.but(stage="initiative", pairing=pairing, groups={}, heroes=()).with_party(scene.seats)
        return f"Everyone is asked for {asked.title}."


class RollInitiative(Order):
    """A plain roll of the pairing, for an absent player or a latecomer."""

    type: Literal["roll_initiative"] = "roll_initiative"
    gm_only = False
    character: Line

    def carry_out(self, scene: Scene) -> str:
        seat, hero = scene.own_seat(self.character), scene.state.hero(self.character)
        if hero and hero.initiative is not None:
            raise Refused(
                Refusal("already_rolled", f"{seat.state.name} has an initiative of {hero.initiative} already.")
            )
        return f"{seat.state.name} rolled {roll_for_hero(scene, seat)} for initiative."


class SetInitiative(Order):
    """For a character, or else for an enemy group."""

    type: Literal["set_initiative"] = "set_initiative"
    undoable = True
    total: Total
    character: Line = ""
    group: Group = 1

    def carry_out(self, scene: Scene) -> str:
        called_pairing(scene)
        if not self.character:
            scene.state = scene.state.but(groups=scene.state.groups | {self.group: self.total})
            return f"Enemy group {self.group} has an initiative of {self.total}."
        seat = scene.own_seat(self.character)
        if scene.fight.call:
            prompts_for(scene.fight.call).filter(character=seat.id).delete()
        scene.state = scene.state.with_initiative(seat.id, self.total)
        return f"{seat.state.name} has an initiative of {self.total}."
