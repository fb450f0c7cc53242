"""Harm and healing from the story, breathers and full rests."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.actions.base import PartyAction, PartyChange
from rules.emberfall.actions.fights import outcome_of
from rules.emberfall.actions.outcomes import Outcome
from rules.emberfall.definitions import Harm, Id
from rules.emberfall.fighting import turns
from rules.emberfall.hero import Condition, Hero
from rules.emberfall.party import Party
from rules.emberfall.scene import Luck, Scene
from rules.values import Dice, Whole, refuse

BREATHER_DIE = 6


class StoryEvent(PartyAction):
    amount: Annotated[Whole, Field(ge=1, le=1000)]
    # The member affected; everyone, if left out.
    member: Id | None = None

    def touched(self, party: Party) -> list[Hero]:
        return [party.member(self.member)] if self.member else party.living

    def whom(self, party: Party) -> str:
        return party.member(self.member).name if self.member else "The party"

    def check(self, party: Party) -> None:
        if not any(hero.alive for hero in self.touched(party)):
            refuse("dead", f"{self.whom(party)} is dead.")


class TakeDamage(StoryEvent):
    type: Literal["take_damage"] = "take_damage"
    harm: Harm = "physical"

    def resolve(self, party: Party, dice: Dice) -> Outcome:
        scene = Scene(party, dice)
        for hero in self.touched(party):
            scene.hurt(hero.id, self.amount, self.harm)
        if party.fighting and not (scene.party.standing and scene[party.fighting.turn].hero.has_turns):
            turns.end_turn(scene)
        return outcome_of(party, scene, f"{self.whom(party)} is hit for {self.amount} {self.harm} damage")


class Heal(StoryEvent):
    type: Literal["heal"] = "heal"

    def resolve(self, party: Party, dice: Dice) -> Outcome:
        scene = Scene(party, dice)
        for hero in self.touched(party):
            scene.heal(hero.id, self.amount, "Healing")
        return outcome_of(party, scene, f"{self.whom(party)} is healed by {self.amount}")


class WaitAnHour(PartyAction):
    type: Literal["wait_an_hour"] = "wait_an_hour"

    def check(self, party: Party) -> None:
        require_calm(party)
        if not any(hero.down for hero in party.members):
            refuse("nobody_down", "Nobody is waiting to wake.")

    def resolve(self, party: Party, dice: Dice) -> Outcome:
        scene = Scene(party, dice)
        for hero in party.members:
            if hero.down:
                scene.heal(hero.id, 1, "Waking")
        return outcome_of(party, scene, "An hour passes")


def require_calm(party: Party) -> None:
    party.require_peace("rest")
    if not party.living:
        refuse("dead", "Nobody is left alive to rest.")
    for hero in party.members:
        if hero.condition.status == "dying":
            refuse("dying", f"{hero.name} is dying: heal them or roll their Last Breath first.")


def require_breather(party: Party) -> None:
    require_calm(party)
    if not party.breathers_left:
        refuse("no_breathers", "Both of today’s breathers are taken. A full rest starts a new day.")


class Breathed(Outcome):
    type: Literal["breathed"] = "breathed"
    kind = "health"

    def check(self, party: Party) -> None:
        require_breather(party)
        super().check(party)

    def apply(self, party: Party, /) -> Party:
        return super().apply(party).but(breathers=party.breathers + 1, after_breather=True)


class Breather(PartyAction):
    type: Literal["breather"] = "breather"
    lucky: Luck | None = None

    def check(self, party: Party) -> None:
        require_breather(party)

    def resolve(self, party: Party, dice: Dice) -> Outcome:
        scene = Scene(party, dice, self.lucky)
        for hero in party.living:
            figures = scene[hero.id]
            used = {key: count for key, count in hero.condition.used.items() if figures.recharge(key) != "breather"}
            scene.set(hero.id, used=used)
            scene.heal_by_dice(hero.id, hero.id, (1, BREATHER_DIE, party.level), "Breather")
            if figures.casting:
                scene.restore_energy(hero.id, figures.max_energy.total // 2, "Breather")
        return Breathed.of(party, scene, "The party takes a breather")


class Slept(PartyChange):
    type: Literal["slept"] = "slept"
    kind = "health"

    def check(self, party: Party) -> None:
        require_calm(party)

    def apply(self, party: Party, /) -> Party:
        members = tuple(hero.but(condition=Condition()) if hero.alive else hero for hero in party.members)
        return party.but(members=members, day=party.day + 1, breathers=0, after_breather=False, last_test=None)


class FullRest(PartyAction):
    type: Literal["full_rest"] = "full_rest"

    def check(self, party: Party) -> None:
        require_calm(party)

    def resolve(self, party: Party, dice: Dice) -> Slept:
        return Slept(text=f"A full rest, and day {party.day + 1} begins")
