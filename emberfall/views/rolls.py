"""Pages for tests and for Strikes outside a fight, which show the odds before the roll."""

from django.http import HttpRequest

from common.forms import posted_fields
from emberfall.models import SavedParty
from emberfall.views.frame import Context, party_page
from rules.emberfall.actions.testing import RollStrike, RollTest
from rules.emberfall.definitions import DIFFICULTIES, STATS, TALENTS
from rules.emberfall.fighting import blows
from rules.emberfall.figures import Figures
from rules.emberfall.party import Party

CIRCUMSTANCES = {
    "edge": "Edge",
    "burden": "Burden",
    "dark": "In darkness",
    "poison": "Against poison",
    "stranger": "With a stranger",
    "weather": "Reading weather",
}

FOOTINGS = {"edge": "Edge", "burden": "Burden", "distracted": "It is distracted", "cover": "It has cover"}


@party_page("emberfall/test.html", quiet=("test",))
def story_test(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    asked = posted_fields(RollTest, request.POST or request.GET)
    trial = RollTest.model_validate({"subject": "notice", **asked, "type": "test"})
    standing = [Figures(party, hero) for hero in party.standing]
    best = trial.best_suited(party) if standing else None
    tester = next((each for each in standing if each.hero.id == trial.member), best)
    return {
        "trial": trial,
        "talents": TALENTS.values(),
        "stats": STATS.values(),
        "circumstances": [(name, label, getattr(trial, name)) for name, label in CIRCUMSTANCES.items()],
        "best": best,
        "tester": tester,
        "check": tester and trial.check_for(tester),
        "candidates": [(each.hero, trial.check_for(each)) for each in standing],
        "difficulties": [
            (name, number, tester and trial.but(difficulty=number).check_for(tester).chance)
            for name, number in DIFFICULTIES.items()
        ],
    }


@party_page("emberfall/strike.html", quiet=("test",))
def story_strike(request: HttpRequest, saved: SavedParty, party: Party) -> Context:
    asked = posted_fields(RollStrike, request.POST or request.GET)
    strike = RollStrike.model_validate({"member": party.members[0].id, **asked, "type": "roll_strike"})
    figures = Figures(party, party.member(strike.member))
    return {
        "strike": strike,
        "figures": figures,
        "footings": [(name, label, getattr(strike, name)) for name, label in FOOTINGS.items()],
        "check": blows.strike_check(figures, strike.foe, strike.footing),
        "mean": blows.mean_strike_damage(figures, strike.foe, strike.footing),
    }
