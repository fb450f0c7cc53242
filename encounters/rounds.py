"""Turns, phases and rounds, and what their passing does to characters and enemies."""

from typing import Annotated, Literal

from django.utils import timezone
from pydantic import Field

from characters.access import Seat
from characters.writing import act
from encounters.initiative import BEGUN, called_pairing, roll_for_hero, stop_asking
from encounters.scene import Order, Scene
from ledger.history import undone
from play.party import pass_for_party
from rules.emberwatch.actions.moments import PassTime, TimePassed, matters
from rules.emberwatch.combat.encounters import Encounter, PhaseKey
from rules.emberwatch.combat.moments import Moment, Passing, differences
from rules.values import Line, Refusal, Refused, Whole
from rules.words import joined

MOVED_ON = Refusal("moved_on", "The fight has moved on since you pressed that, so nothing was changed.")


def _pass_for(scene: Scene, fighter: str, moment: Moment) -> list[str]:
    rules = scene.campaign.rules
    if enemy := scene.state.enemy(fighter):
        after = Passing.of(moment, rules).over(enemy.creature)
        scene.put(enemy, after)
        return differences(enemy.creature, after)
    if not matters(scene.seats[fighter].state, moment, rules):
        return []
    scene.seats[fighter], receipt = act(scene.member.user, fighter, PassTime(moment=moment))
    return list(receipt.change.notes) if isinstance(receipt.change, TimePassed) else []


def _ended_on_the_sheet(scene: Scene, seat: Seat) -> bool:
    """A sheet has an End turn of its own, and a character bleeds once a round whichever is used."""
    lines = seat.ledger.entries.filter(created__gte=scene.fight.round_began)
    ended = set(lines.filter(change__passing__moment="turn_end").values_list("number", flat=True))
    return bool(ended and ended - undone(seat.ledger))


def _end_turn(scene: Scene, fighter: str) -> list[str]:
    turn, seat, enemy = scene.state.turn(fighter), scene.seats.get(fighter), scene.state.enemy(fighter)
    if turn.counted or (seat and _ended_on_the_sheet(scene, seat)):
        scene.state = scene.state.with_turn(fighter, ended=True)
        return []
    # The end of a turn wipes the mark of a Dodge, but the Reaction stays spent for the round.
    dodged = seat.state.wounds.dodged if seat else enemy is not None and enemy.wounds.dodged
    scene.state = scene.state.with_turn(fighter, ended=True, counted=True, reactions=turn.reactions + dodged)
    return _pass_for(scene, fighter, "turn_end")


def begin_turns(scene: Scene) -> None:
    """For those whose phase has just come."""
    phase = scene.state.phase
    for fighter in phase.fighters if phase else ():
        turn = scene.state.turn(fighter)
        if not (turn.begun or turn.ended):
            scene.state = scene.state.with_turn(fighter, begun=True)
            _pass_for(scene, fighter, "turn_start")


def _pass_for_all(scene: Scene, moment: Moment) -> None:
    scene.seats |= {outcome.seat.id: outcome.seat for outcome in pass_for_party(scene.member, moment)}
    for enemy in scene.state.enemies:
        _pass_for(scene, enemy.id, moment)


def _start_round(scene: Scene) -> str:
    fight = scene.fight
    fight.last_round_began, fight.round_began = fight.round_began, timezone.now()
    scene.state = scene.state.next_round()
    return f"Round {scene.state.round} begins."


class Begin(Order):
    """Initiative is rolled for whoever has yet to roll."""

    type: Literal["begin"] = "begin"

    def carry_out(self, scene: Scene) -> str:
        called_pairing(scene)
        if scene.state.stage == "running":
            raise Refused(BEGUN)
        for hero in scene.state.heroes:
            if hero.initiative is None:
                roll_for_hero(scene, scene.seats[hero.id])
        stop_asking(scene)
        _pass_for_all(scene, "fight_start")
        return _start_round(scene)


class InRound(Order):
    """With `round`, it is refused in any other, so that a late or repeated request ends nobody's next turn."""

    round: Annotated[Whole, Field(ge=0, le=10**6)] | None = None

    def check_round(self, scene: Scene) -> None:
        if scene.state.stage != "running":
            raise Refused(Refusal("no_round", "No round is being fought."))
        if self.round not in (None, scene.state.round):
            raise Refused(MOVED_ON)


class FinishTurn(InRound):
    """For a character or an enemy, in their phase or out of it."""

    type: Literal["end_turn"] = "end_turn"
    gm_only = False
    fighter: Line

    def carry_out(self, scene: Scene) -> str:
        self.check_round(scene)
        name = scene.own_name(self.fighter)
        notes = _end_turn(scene, self.fighter)
        return f"{name} has acted" + f": {joined(notes)}" * bool(notes) + "."


class ReopenTurn(InRound):
    type: Literal["reopen_turn"] = "reopen_turn"
    gm_only = False
    fighter: Line

    def carry_out(self, scene: Scene) -> str:
        self.check_round(scene)
        name = scene.own_name(self.fighter)
        scene.state = scene.state.with_turn(self.fighter, ended=False)
        return f"{name} has yet to act."


class MarkUsed(InRound):
    """How many were used in ways that leave no roll in the log, such as moving."""

    type: Literal["mark"] = "mark"
    gm_only = False
    fighter: Line
    actions: Annotated[Whole, Field(ge=0, le=20)] | None = None
    reactions: Annotated[Whole, Field(ge=0, le=20)] | None = None
    spells: Annotated[Whole, Field(ge=0, le=20)] | None = None

    def carry_out(self, scene: Scene) -> str:
        self.check_round(scene)
        scene.own_name(self.fighter)
        marks = self.model_dump(include={"actions", "reactions", "spells"}, exclude_none=True)
        scene.state = scene.state.with_turn(self.fighter, **marks)
        return ""


class EndPhase(InRound):
    """Ends the turn of everyone in it."""

    type: Literal["end_phase"] = "end_phase"
    phase: PhaseKey | None = None

    def carry_out(self, scene: Scene) -> str:
        self.check_round(scene)
        phase = scene.state.phase
        if phase is None or self.phase not in (None, phase.key):
            raise Refused(MOVED_ON)
        for fighter in phase.fighters:
            _end_turn(scene, fighter)
        following = scene.state.phase
        return f"Next phase: {following.name}." if following else "Everyone has acted."


class NextRound(InRound):
    """Any turn that is still open ends first. The fallen bleed here too."""

    type: Literal["next_round"] = "next_round"

    def carry_out(self, scene: Scene) -> str:
        self.check_round(scene)
        for fighter in (*scene.seats, *(enemy.id for enemy in scene.state.enemies)):
            _end_turn(scene, fighter)
        _pass_for_all(scene, "round_end")
        return _start_round(scene)


class CloseScene(Order):
    """Clears what lasts a scene from enemies and characters alike. The encounter stays."""

    type: Literal["end_scene"] = "end_scene"

    def carry_out(self, scene: Scene) -> str:
        _pass_for_all(scene, "scene_end")
        return "The scene has ended."


class EndEncounter(Order):
    type: Literal["end_encounter"] = "end_encounter"

    def carry_out(self, scene: Scene) -> str:
        fought = scene.state.stage == "running"
        stop_asking(scene)
        if fought:
            pass_for_party(scene.member, "fight_end")
        scene.state = Encounter()
        return "The fight is over." if fought else "The encounter is cleared."
