"""Initiative, from the GM's call until everyone has a total."""

from typing import Literal

from rules.emberwatch.combat.consequences import InitiativeCalled, InitiativeClosed, InitiativeGiven
from rules.emberwatch.combat.enemies import Group, RollOptions
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.orders import Order
from rules.emberwatch.definitions import InstinctKey, SkillKey
from rules.emberwatch.dice.pools import Total
from rules.emberwatch.dice.roll_plans import INITIATIVE_PAIRINGS, Pairing, Request, RollPlan, prepare
from rules.emberwatch.dice.rolling import make_roll
from rules.values import Line, Refusal, Refused, granted, refuse

NOT_CALLED = Refusal("no_initiative", "The GM has not called for initiative.")
BEGUN = Refusal("fight_begun", "The fight has begun already.")


def called_pairing(fight: MutableFight) -> Pairing:
    """The skill and Instinct that the GM called for. Raises `Refused` before the call."""
    return granted(fight.encounter.pairing or NOT_CALLED)


def roll_for_groups(fight: MutableFight) -> None:
    """Rolls initiative for each enemy group that has none, such as one that arrives in the middle of a fight."""
    for group in (1, 2):
        if group not in fight.encounter.groups and (leader := fight.encounter.leader_of(group)):
            record = granted(leader.checking("initiative", "Initiative", RollOptions(), fight.dice))
            fight.log_roll(leader, record)
            fight.encounter = fight.encounter.with_group_initiative(group, record.total)


def roll_for_hero(fight: MutableFight, character_id: str) -> int:
    """Rolls a character's initiative, with no Advantage or toggles, and gives the total."""
    pairing = called_pairing(fight)
    plan = RollPlan(kind="initiative", skill=pairing.skill, instinct=pairing.instinct)
    record = granted(make_roll(granted(prepare(fight.own_sheet(character_id), plan)), (), fight.dice))
    fight.cause(InitiativeGiven(character_id, record))
    fight.spend_what_it_drew_on(character_id, record)
    fight.encounter = fight.encounter.with_initiative(character_id, record.total)
    return record.total


class CallInitiative(Order):
    """Asks every player to roll initiative, with a `preset` or with any skill and Instinct.

    Calling again discards the totals so far.
    """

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

    def resolve(self, fight: MutableFight) -> str:
        if fight.encounter.stage == "running":
            raise Refused(BEGUN)
        pairing = self._pairing()
        request = Request(kind="initiative", skill=pairing.skill, instinct=pairing.instinct)
        fight.cause(InitiativeClosed())
        fight.cause(InitiativeCalled(request))
        afresh = fight.encounter.but(stage="initiative", pairing=pairing, groups={}, heroes=(), absent=())
        fight.encounter = afresh.with_party(fight.party)
        return f"Everyone is asked for {request.title}."


class RollInitiative(Order):
    """Rolls the called skill and Instinct for one character, such as an absent player's or a latecomer."""

    type: Literal["roll_initiative"] = "roll_initiative"
    gm_only = False
    character: Line

    def resolve(self, fight: MutableFight) -> str:
        name, hero = fight.own_sheet(self.character).character.name, fight.encounter.hero(self.character)
        if hero and hero.initiative is not None:
            refuse("already_rolled", f"{name} has an initiative of {hero.initiative} already.")
        return f"{name} rolled {roll_for_hero(fight, self.character)} for initiative."


class SetInitiative(Order):
    """Sets the initiative of `character`, or with none that of an enemy `group`, to a typed total."""

    type: Literal["set_initiative"] = "set_initiative"
    undoable = True
    total: Total
    character: Line = ""
    group: Group = 1

    def resolve(self, fight: MutableFight) -> str:
        called_pairing(fight)
        if not self.character:
            fight.encounter = fight.encounter.with_group_initiative(self.group, self.total)
            return f"Enemy group {self.group} has an initiative of {self.total}."
        name = fight.own_sheet(self.character).character.name
        fight.cause(InitiativeGiven(self.character))
        fight.encounter = fight.encounter.with_initiative(self.character, self.total)
        return f"{name} has an initiative of {self.total}."
