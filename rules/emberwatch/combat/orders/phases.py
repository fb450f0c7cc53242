"""Turns, phases and rounds, and what their passing does to characters and enemies."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.emberwatch.actions.moments import PassTime, TimePassed, matters
from rules.emberwatch.combat.consequences import InitiativeClosed, RoundBegan
from rules.emberwatch.combat.encounters import Encounter, PhaseKey
from rules.emberwatch.combat.fight import MutableFight
from rules.emberwatch.combat.moments import Moment, Passing, differences
from rules.emberwatch.combat.orders import Order
from rules.emberwatch.combat.orders.initiative import BEGUN, called_pairing, roll_for_hero
from rules.emberwatch.combat.zones import a_round_older
from rules.values import Line, Refusal, Refused, Whole, refuse
from rules.words import joined

MOVED_ON = Refusal("moved_on", "The fight has moved on since you pressed that, so nothing was changed.")


def _pass_for(fight: MutableFight, fighter: str, moment: Moment) -> list[str]:
    """Lets a moment pass for a character or an enemy, and gives what it did to them, as short phrases."""
    if enemy := fight.encounter.enemy(fighter):
        after = Passing.of(moment, fight.rules).over(enemy.creature)
        zones = {"round_end": a_round_older(enemy.zones), "scene_end": ()}.get(moment, enemy.zones)
        fight.update_enemy(enemy.but(zones=zones), after)
        return differences(enemy.creature, after)
    if not matters(fight.party[fighter].character, moment, fight.rules):
        return []
    change = fight.act(fighter, PassTime(moment=moment))
    return list(change.notes) if isinstance(change, TimePassed) else []


def _pass_for_all(fight: MutableFight, moment: Moment) -> None:
    # One who has just bled to death is still in the party until the order ends.
    living = [key for key, sheet in fight.party.items() if sheet.character.active]
    for fighter in (*living, *(enemy.id for enemy in fight.encounter.enemies)):
        _pass_for(fight, fighter, moment)


def _end_turn(fight: MutableFight, fighter: str) -> list[str]:
    turn, sheet, enemy = fight.encounter.turn(fighter), fight.party.get(fighter), fight.encounter.enemy(fighter)
    # A sheet has an End turn of its own, and a character bleeds once a round whichever is used.
    if turn.counted or (sheet and fight.surroundings.ended_turn_on_sheet(fighter)):
        fight.update_turn(fighter, ended=True)
        return []
    # The end of a turn wipes the mark of a Dodge, but the Reaction stays spent for the round.
    dodged = sheet.character.wounds.dodged if sheet else enemy is not None and enemy.wounds.dodged
    fight.update_turn(fighter, ended=True, counted=True, reactions=turn.reactions + dodged)
    return _pass_for(fight, fighter, "turn_end")


def begin_turns(fight: MutableFight) -> None:
    """Begins the turn of everyone whose phase has just come."""
    phase = fight.encounter.phase
    for fighter in phase.fighters if phase else ():
        turn = fight.encounter.turn(fighter)
        if not (turn.begun or turn.ended):
            fight.update_turn(fighter, begun=True)
            _pass_for(fight, fighter, "turn_start")


def _start_round(fight: MutableFight) -> str:
    fight.cause(RoundBegan())
    fight.encounter = fight.encounter.next_round()
    return f"Round {fight.encounter.round} begins."


class Begin(Order):
    """Starts the first round, after rolling initiative for whoever has yet to roll."""

    type: Literal["begin"] = "begin"

    def resolve(self, fight: MutableFight) -> str:
        called_pairing(fight)
        if fight.encounter.stage == "running":
            raise Refused(BEGUN)
        for hero in fight.encounter.heroes:
            if hero.initiative is None:
                roll_for_hero(fight, hero.id)
        fight.cause(InitiativeClosed())
        _pass_for_all(fight, "fight_start")
        return _start_round(fight)


class InRound(Order):
    """An order that needs a round to be under way."""

    # If given, the order is refused in any other round, so that a late or repeated request ends nobody's next turn.
    round: Annotated[Whole, Field(ge=0, le=10**6)] | None = None

    def require_round(self, fight: MutableFight) -> None:
        if fight.encounter.stage != "running":
            refuse("no_round", "No round is being fought.")
        if self.round not in (None, fight.encounter.round):
            raise Refused(MOVED_ON)

    def check_round(self, scene: Any) -> None:
        """Run `require_round` on a Scene. Kept for callers of that retired class."""
        scene.run(self.require_round)


class FinishTurn(InRound):
    """Ends the turn of a character or an enemy, in their phase or out of it."""

    type: Literal["end_turn"] = "end_turn"
    gm_only = False
    fighter: Line

    def resolve(self, fight: MutableFight) -> str:
        self.require_round(fight)
        name = fight.own_name(self.fighter)
        notes = _end_turn(fight, self.fighter)
        return f"{name} has acted" + f": {joined(notes)}" * bool(notes) + "."


class ReopenTurn(InRound):
    """Lets a fighter whose turn has ended act again this round."""

    type: Literal["reopen_turn"] = "reopen_turn"
    gm_only = False
    fighter: Line

    def resolve(self, fight: MutableFight) -> str:
        self.require_round(fight)
        name = fight.own_name(self.fighter)
        fight.update_turn(self.fighter, ended=False)
        return f"{name} has yet to act."


class MarkUsed(InRound):
    """Sets how many Actions, Reactions, spells and Free Actions a fighter used with no roll, as by moving."""

    type: Literal["mark"] = "mark"
    gm_only = False
    fighter: Line
    actions: Annotated[Whole, Field(ge=0, le=20)] | None = None
    reactions: Annotated[Whole, Field(ge=0, le=20)] | None = None
    spells: Annotated[Whole, Field(ge=0, le=20)] | None = None
    free_actions: Annotated[Whole, Field(ge=0, le=20)] | None = None

    def resolve(self, fight: MutableFight) -> str:
        self.require_round(fight)
        fight.own_name(self.fighter)
        marks = self.model_dump(include={"actions", "reactions", "spells", "free_actions"}, exclude_none=True)
        fight.update_turn(self.fighter, **marks)
        return ""


class EndPhase(InRound):
    """Ends the turn of everyone in the current phase."""

    type: Literal["end_phase"] = "end_phase"
    phase: PhaseKey | None = None

    def resolve(self, fight: MutableFight) -> str:
        self.require_round(fight)
        phase = fight.encounter.phase
        if phase is None or self.phase not in (None, phase.key):
            raise Refused(MOVED_ON)
        for fighter in phase.fighters:
            _end_turn(fight, fighter)
        following = fight.encounter.phase
        return f"Next phase: {following.name}." if following else "Everyone has acted."


class NextRound(InRound):
    """Ends every open turn and starts the next round. The dying bleed as their turns end."""

    type: Literal["next_round"] = "next_round"

    def resolve(self, fight: MutableFight) -> str:
        self.require_round(fight)
        for fighter in (*fight.party, *(enemy.id for enemy in fight.encounter.enemies)):
            _end_turn(fight, fighter)
        _pass_for_all(fight, "round_end")
        return _start_round(fight)


class CloseScene(Order):
    """Ends the scene, clearing its effects from enemies and characters alike. The encounter stays."""

    type: Literal["end_scene"] = "end_scene"

    def resolve(self, fight: MutableFight) -> str:
        _pass_for_all(fight, "scene_end")
        return "The scene has ended."


class EndEncounter(Order):
    """Ends the fight, or clears one that has not begun."""

    type: Literal["end_encounter"] = "end_encounter"

    def resolve(self, fight: MutableFight) -> str:
        fought = fight.encounter.stage == "running"
        fight.cause(InitiativeClosed())
        if fought:
            _pass_for_all(fight, "fight_end")
        fight.encounter = Encounter()
        return "The fight is over." if fought else "The encounter is cleared."
