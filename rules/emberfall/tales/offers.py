"""The choices that a party has at its place in a tale."""

from dataclasses import dataclass

from rules.emberfall.actions.testing import Reroll
from rules.emberfall.d20 import LastTest
from rules.emberfall.definitions import TALENTS, own_key
from rules.emberfall.gear import GEAR
from rules.emberfall.party import Party
from rules.emberfall.story_tests import Trial
from rules.emberfall.tales.format import Choice, Telling
from rules.frozen import frozen

GO_ON, CLOSE = "go-on", "close"
REROLLS = frozen({"adaptable": "Adaptable: roll it again", "lucky": "Lucky: reroll and keep the better"})


class TaleReroll(Reroll):
    """Roll a tale's failed test again. The tale keeps that test, so it outlasts whatever the party does meanwhile."""

    test: LastTest

    def last(self, party: Party) -> LastTest:
        return self.test


def rerolls(party: Party, test: LastTest) -> dict[str, TaleReroll]:
    """Return the ways in which the hero who made this test can roll it again, by trait."""
    ways = {trait: TaleReroll(trait=trait, test=test) for trait in REROLLS}
    return {trait: way for trait, way in ways.items() if not way.refusal(party)}


@dataclass(frozen=True)
class Offer:
    key: str
    label: str
    # None for going on after a fight, for answering a failed test, and for closing the tale.
    choice: Choice | None = None
    # What the party lacks for it, if anything.
    barrier: str = ""

    @property
    def trial(self) -> Trial | None:
        test = self.choice.test if self.choice else None
        return Trial(subject=test.talent, difficulty=test.difficulty) if test else None

    def odds(self, party: Party) -> tuple[str, float] | None:
        """Return who would roll its test, and their chance."""
        if not (trial := self.trial) or not party.standing:
            return None
        tester = trial.best_suited(party)
        return tester.hero.name, float(trial.check_for(tester).chance)


def offers(party: Party) -> list[Offer]:
    """List the choices to show, including those that are barred because the party lacks something."""
    if not (telling := party.tale) or party.fighting:
        return []
    place = telling.place
    if not party.living or telling.scene.ending:
        return [Offer(CLOSE, "Close the tale")]
    if place.fight:
        return [Offer(GO_ON, "Go on")]
    if place.failed:
        again = [Offer(trait, REROLLS[trait]) for trait in rerolls(party, place.failed.test)]
        return [*again, Offer(GO_ON, "Let the roll stand")]
    return [
        Offer(f"{place.scene}-{number}", choice.label, choice, _barrier(party, telling, choice))
        for number, choice in enumerate(telling.scene.choices, 1)
        if not (choice.once and any(scene in place.seen for scene in choice.leads_to))
        and choice.needs.scene in (None, *place.seen)
    ]


def open_offers(party: Party) -> list[Offer]:
    return [offer for offer in offers(party) if not offer.barrier]


def _barrier(party: Party, telling: Telling, choice: Choice) -> str:
    needs, tale = choice.needs, telling.tale
    if needs.talent and not any(hero.has_talent(needs.talent) for hero in party.living):
        return f"Needs someone with {TALENTS[needs.talent].name}."
    if needs.item:
        gear = tale.gear.get(needs.item)
        key = own_key(gear.name) if gear else needs.item
        if not party.count(key) and not any(item.key == key for hero in party.living for item in hero.gear):
            known = gear or GEAR.get(key)
            return f"Needs the {known.name if known else key}."
    if needs.deed:
        name = tale.deeds[needs.deed].name if needs.deed in tale.deeds else needs.deed
        if not ((deed := party.deeds.get(own_key(name))) and deed.earned):
            return f"Needs the deed “{name}”."
    return f"Needs {needs.gold} gold." if needs.gold > party.gold else ""
