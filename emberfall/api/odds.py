"""API routes for Emberfall's exact odds. None of them rolls."""

from typing import Self

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from accounts.access import current_user
from emberfall import parties
from emberfall.api.parties import PARTY
from rules.emberfall.actions.fights import Strike
from rules.emberfall.actions.testing import RollStrike
from rules.emberfall.d20 import Check, Lean
from rules.emberfall.enemies import Foe
from rules.emberfall.fighting import blows
from rules.emberfall.figures import Figures
from rules.emberfall.story_tests import Trial
from rules.values import refuse

router = Router(tags=["emberfall"])


class CheckOdds(BaseModel):
    bonus: int
    lean: Lean
    chance: float
    triumph: float
    mishap: float

    @classmethod
    def of(cls, check: Check, **more: object) -> Self:
        return cls.model_validate({name: getattr(check, name) for name in CheckOdds.model_fields} | more)


class MemberOdds(CheckOdds):
    member: int
    best_suited: bool


class StrikeOdds(CheckOdds):
    mean_damage: float


class FoeOdds(BaseModel):
    foe: int
    strike: StrikeOdds
    # The chance that each spell or skill lands, by key.
    spells: dict[str, float]
    skills: dict[str, float]


def _strike_odds(striker: Figures, foe: Foe, footing: blows.Footing) -> StrikeOdds:
    check = blows.strike_check(striker, foe, footing)
    return StrikeOdds.of(check, mean_damage=blows.mean_strike_damage(striker, foe, footing))


@router.post(f"{PARTY}/odds", response=list[MemberOdds])
def odds_of_a_test(request: HttpRequest, party_id: str, trial: Trial) -> list[MemberOdds]:
    """Give each standing member's chance of passing a test."""
    party = parties.party_of(current_user(request), party_id).read()
    best = trial.best_suited(party).hero.id
    return [
        MemberOdds.of(trial.check_for(Figures(party, hero)), member=hero.id, best_suited=hero.id == best)
        for hero in party.standing
    ]


@router.post(f"{PARTY}/odds/strike", response=StrikeOdds)
def odds_of_a_strike(request: HttpRequest, party_id: str, strike: RollStrike) -> StrikeOdds:
    """Give the odds of a Strike made outside a fight."""
    party = parties.party_of(current_user(request), party_id).read()
    return _strike_odds(Figures(party, party.member(strike.member)), strike.foe, strike.footing)


@router.post(f"{PARTY}/odds/turn", response=list[FoeOdds])
def odds_of_a_turn(request: HttpRequest, party_id: str, strike: Strike) -> list[FoeOdds]:
    """Give the odds for the member whose turn it is against each standing foe, in this Strike's circumstances."""
    party = parties.party_of(current_user(request), party_id).read()
    fight = party.fighting or refuse("no_fight", "The party is not in a fight.")
    actor = Figures(party, party.member(fight.turn))

    def against(foe: Foe) -> FoeOdds:
        spells, skills = (
            {key: float(blows.landing_chance(actor, one.parts[0], foe, strike.footing)) for key, one in powers.items()}
            for powers in (actor.spells, actor.skills)
        )
        return FoeOdds(foe=foe.id, strike=_strike_odds(actor, foe, strike.footing), spells=spells, skills=skills)

    return [against(foe) for foe in fight.standing]
