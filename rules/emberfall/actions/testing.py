"""Rolling a test, rolling it again with a Folk trait, and a Strike outside a fight."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.actions.base import PartyAction
from rules.emberfall.actions.outcomes import Outcome
from rules.emberfall.d20 import Check, LastTest, Roll, better_of
from rules.emberfall.definitions import GIFTS, Id
from rules.emberfall.enemies import Enemy, Foe, muster
from rules.emberfall.fighting import blows
from rules.emberfall.figures import Figures
from rules.emberfall.party import Party
from rules.emberfall.scene import Luck, Scene
from rules.emberfall.story_tests import Trial
from rules.frozen import frozen
from rules.values import Dice, Line, Whole, refuse

RESULTS = frozen({"triumph": "a Triumph", "success": "a success", "failure": "a failure", "mishap": "a Mishap"})


class Tried(Outcome):
    type: Literal["tried"] = "tried"
    kind = "test"
    test: LastTest
    # The roll that this one replaces.
    replaces: Roll | None = None

    def check(self, party: Party) -> None:
        party.member(self.test.member)
        if self.replaces and not (party.last_test and party.last_test.roll == self.replaces):
            refuse("changed", "The test that this rolled again is gone.")
        super().check(party)

    def apply(self, party: Party, /) -> Party:
        return super().apply(party).but(last_test=self.test)


class RollTest(PartyAction, Trial):
    type: Literal["test"] = "test"
    # The member best suited, if left out.
    member: Id | None = None

    def tester(self, party: Party) -> Figures:
        return Figures(party, party.member(self.member)) if self.member else self.best_suited(party)

    def check(self, party: Party) -> None:
        if not (hero := self.tester(party).hero).standing:
            refuse("down", f"{hero.name} is in no state to make a test.")

    def resolve(self, party: Party, dice: Dice) -> Tried:
        scene, figures = Scene(party, dice), self.tester(party)
        check, name = self.check_for(figures), figures.hero.name
        roll = check.roll(dice)
        who = f"{name}, the best suited," if not self.member and len(party.members) > 1 else name
        why = f" ({check.why})" if check.why else ""
        verdict = RESULTS[roll.result]
        scene.say(f"{who} tests {self.subject_name}: {roll.sum_text}, {verdict}{why}.", roll.dice, roll.result)
        test = LastTest(member=figures.hero.id, subject=self.subject_name, lean=check.lean, roll=roll)
        return Tried.of(party, scene, f"{name} tests {self.subject_name}: {verdict}", test=test)


class Reroll(PartyAction):
    type: Literal["reroll"] = "reroll"
    trait: Literal["adaptable", "lucky"]

    def last(self, party: Party) -> LastTest:
        return party.last_test or refuse("no_test", "Only the test that was just rolled can be rolled again.")

    def check(self, party: Party) -> None:
        test = self.last(party)
        Figures(party, party.member(test.member)).require_gift(self.trait)
        if self.trait == "adaptable" and test.roll.natural != 1:
            refuse("not_a_one", "Adaptable is for a test that rolled a 1.")

    def resolve(self, party: Party, dice: Dice) -> Tried:
        scene, test = Scene(party, dice), self.last(party)
        scene.spend(test.member, self.trait)
        if self.trait == "lucky":
            roll = test.roll.but(dice=better_of(test.roll.dice, dice))
        else:
            edges, burdens = ("as before",) * (test.lean == "edge"), ("as before",) * (test.lean == "burden")
            roll = Check(test.roll.bonus, test.roll.target, edges, burdens).roll(dice)
        again = f"{party.member(test.member).name} is {GIFTS[self.trait].name}, and tests {test.subject} again"
        scene.say(f"{again}: {roll.sum_text}, {RESULTS[roll.result]}.", roll.dice, roll.result)
        return Tried.of(party, scene, f"{again}: {RESULTS[roll.result]}", test=test.but(roll=roll), replaces=test.roll)


class Struck(Outcome):
    type: Literal["struck"] = "struck"
    kind = "test"


class RollStrike(PartyAction):
    """Roll a Strike and its damage outside a fight, at something that the story keeps track of."""

    type: Literal["roll_strike"] = "roll_strike"
    member: Id
    guard: Annotated[Whole, Field(ge=1, le=40)] = 12
    # What the target is, for legendary gear.
    kind: Line = ""
    edge: bool = False
    burden: bool = False
    distracted: bool = False
    cover: bool = False
    lucky: Luck | None = None

    @property
    def footing(self) -> blows.Footing:
        return blows.Footing(self.edge, self.burden, self.distracted, self.cover)

    @property
    def foe(self) -> Foe:
        return muster([(Enemy(name="the target", vitality=1, guard=self.guard, kind=self.kind), 1)], 1, "normal")[0]

    def check(self, party: Party) -> None:
        party.require_peace("strike at something else")
        if not (hero := party.member(self.member)).standing:
            refuse("down", f"{hero.name} is in no state to strike.")

    def resolve(self, party: Party, dice: Dice) -> Struck:
        scene = Scene(party, dice, self.lucky)
        blows.strike(scene, self.member, self.foe, self.footing)
        return Struck.of(party, scene, f"{party.member(self.member).name} strikes at Guard {self.guard}")
