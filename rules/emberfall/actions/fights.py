"""Starting a fight and taking turns in it. Casting, drinking and some Knacks work outside one too."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.actions.base import PartyAction
from rules.emberfall.actions.outcomes import Outcome
from rules.emberfall.definitions import MODES, Id, Key, look_up
from rules.emberfall.enemies import MAX_FOES, Enemy, Foe, muster
from rules.emberfall.fighting import moves, turns
from rules.emberfall.fighting.state import Effect, Fight
from rules.emberfall.figures import Figures
from rules.emberfall.gear import GEAR, TONIC
from rules.emberfall.hero import Hero
from rules.emberfall.party import Party
from rules.emberfall.scene import Luck, Scene
from rules.values import Dice, Whole, refuse


class Fought(Outcome):
    type: Literal["fought"] = "fought"
    kind = "fight"


class Tended(Outcome):
    type: Literal["tended"] = "tended"
    kind = "health"


def outcome_of(before: Party, scene: Scene, text: str) -> Outcome:
    if scene.party.fight == before.fight:
        return Tended.of(before, scene, text)
    if ending := scene.fight.outcome:
        text += {"won": ", and the fight is won", "lost": ", and the fight is lost", "fled": ""}[ending]
    return Fought.of(before, scene, text)


def ongoing(party: Party) -> Fight:
    return party.fighting or refuse("no_fight", "There is no fight going on.")


class StartFight(PartyAction):
    type: Literal["start_fight"] = "start_fight"
    # How many of each enemy, before scaling.
    enemies: Annotated[dict[Key, Annotated[Whole, Field(ge=0, le=MAX_FOES)]], Field(max_length=200)] = {}
    escape: bool = True
    dark: bool = False
    # The party has Edge in the first round.
    surprise: bool = False

    def known(self, party: Party) -> Mapping[str, Enemy]:
        return party.enemies

    def foes(self, party: Party) -> tuple[Foe, ...]:
        known = self.known(party)
        groups = [(look_up(known, key, "enemy"), count) for key, count in self.enemies.items() if count]
        return muster(groups, len(party.living), party.difficulty)

    def check(self, party: Party) -> None:
        party.require_peace("start another")
        if party.tale and party.tale.place.fight:
            refuse("in_tale", "Go on with the tale before you start another fight.")
        if not party.standing:
            refuse("all_down", "Nobody is on their feet to fight.")
        if not 1 <= (count := sum(self.enemies.values())) <= MAX_FOES:
            refuse("enemies", f"A fight takes 1 to {MAX_FOES} enemies, and {count} are chosen.")
        self.foes(party)

    def resolve(self, party: Party, dice: Dice) -> Outcome:
        scene = Scene(party, dice)
        surprising = party.standing if self.surprise else []
        scene.fight = Fight(
            number=party.fight.number + 1 if party.fight else 1,
            mode=party.difficulty,
            members=tuple(hero.id for hero in party.members),
            foes=self.foes(party),
            turn=party.members[0].id,
            escape=self.escape,
            dark=self.dark,
            effects=tuple(Effect(kind="edge", on=hero.id, source="Surprise", rounds=1) for hero in surprising),
        )
        first, others = scene.fight.foes[0].enemy.name, len(scene.fight.foes) - 1
        scene.say("Round 1", tone="round")
        turns.play_to_next_choice(scene)
        against = f"{first} and {others} more" if others else first
        return outcome_of(party, scene, f"A fight begins against {against}, on {MODES[party.difficulty].name}")


class MemberAction(PartyAction):
    # In a fight, the member whose turn it is. Outside one, the leader if left out.
    member: Id | None = None
    lucky: Luck | None = None

    def actor(self, party: Party) -> Hero:
        if not (fight := party.fighting):
            return party.member(self.member) if self.member else party.members[0]
        hero = party.member(fight.turn)
        if self.member not in (None, hero.id):
            refuse("not_their_turn", f"It is {hero.name}’s turn.")
        return hero


class MakeMove(MemberAction, moves.Move):
    # Keeps the turn open after the action, for a quick action.
    hold: bool = False

    def check(self, party: Party) -> None:
        fight = ongoing(party) if self.fight_only else party.fighting
        hero = self.actor(party)
        if not hero.standing:
            refuse("down", f"{hero.name} is {'Down, and needs someone else’s help' if hero.alive else 'dead'}.")
        self.allow(Figures(party, hero))
        if fight and (fight.quick_used if self.quick else fight.acted):
            refuse("turn_spent", f"{hero.name} has used this turn’s {'quick action' if self.quick else 'action'}.")

    def resolve(self, party: Party, dice: Dice) -> Outcome:
        scene, hero = Scene(party, dice, self.lucky), self.actor(party)
        text = f"{hero.name} {self.title(Figures(party, hero))}"
        if not party.fighting:
            self.make(scene, hero.id)
            return outcome_of(party, scene, text)
        turns.take(scene, self)
        fight = scene.fight
        if fight.acted and (fight.quick_used or not self.hold or not fight.standing):
            turns.end_turn(scene)
        return outcome_of(party, scene, text)


class Strike(MakeMove, moves.Striking):
    type: Literal["strike"] = "strike"


class Cast(moves.Casting, MakeMove):
    type: Literal["cast"] = "cast"


class UseSkill(MakeMove, moves.UsingSkill):
    type: Literal["use_skill"] = "use_skill"


def _if_full(hero: Hero, source: str, *, energy: bool) -> str:
    if hero.condition.energy_spent if energy else hero.condition.damage:
        return ""
    return f"{hero.name} is at full {'Energy' if energy else 'Vitality'}, so {source} would restore nothing."


class UseKnack(moves.UsingKnack, MakeMove):
    type: Literal["use_knack"] = "use_knack"

    def warning(self, party: Party) -> str:
        if self.knack not in ("rally", "focus"):
            return ""
        return _if_full(self.actor(party), self.knack.title(), energy=self.knack == "focus")


class Drink(moves.Drinking, MakeMove):
    type: Literal["drink"] = "drink"

    def warning(self, party: Party) -> str:
        drinker = party.member(self.ally) if self.ally else self.actor(party)
        return _if_full(drinker, f"the {GEAR[self.item].name}", energy=self.item == TONIC.key)

    def actor(self, party: Party) -> Hero:
        """Return the member who acts.

        Outside a fight, an ally drinks unaided if they can, and is otherwise helped by whoever stands.
        """
        if self.ally and not self.member and not party.fighting and party.standing:
            return next((hero for hero in party.standing if hero.id == self.ally), party.standing[0])
        return super().actor(party)


class Defend(MakeMove, moves.Defending):
    type: Literal["defend"] = "defend"


class Run(MakeMove, moves.Running):
    type: Literal["run"] = "run"


class LastBreath(MemberAction):
    type: Literal["last_breath"] = "last_breath"

    def check(self, party: Party) -> None:
        if (hero := self.actor(party)).condition.status != "dying":
            refuse("not_dying", f"{hero.name} is not dying.")

    def resolve(self, party: Party, dice: Dice) -> Outcome:
        scene, hero = Scene(party, dice, self.lucky), self.actor(party)
        scene.last_breath(hero.id)
        text = next(line.text for line in scene.lines if line.dice).removesuffix(".")
        if party.fighting:
            turns.end_turn(scene)
        return outcome_of(party, scene, text)


class EndTurn(MemberAction):
    type: Literal["end_turn"] = "end_turn"

    def check(self, party: Party) -> None:
        ongoing(party)
        if not (hero := self.actor(party)).standing:
            refuse("down", f"{hero.name} must roll a Last Breath.")

    def resolve(self, party: Party, dice: Dice) -> Outcome:
        scene = Scene(party, dice)
        turns.end_turn(scene)
        return outcome_of(party, scene, f"{self.actor(party).name} ends the turn")


class PlayOn(PartyAction):
    """Have the game play the current turn, whoever's it is, and go on from there."""

    type: Literal["play_on"] = "play_on"

    def check(self, party: Party) -> None:
        ongoing(party)

    def resolve(self, party: Party, dice: Dice) -> Outcome:
        scene = Scene(party, dice)
        turns.play_by_tactics(scene)
        turns.end_turn(scene)
        return outcome_of(party, scene, f"The game plays on in round {ongoing(party).round}")
