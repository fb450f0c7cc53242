"""The forecast, its suggestions and the bestiary, against known figures."""

import pytest

from rules.emberwatch.combat.bestiary import BESTIARY, ROLES
from rules.emberwatch.combat.encounters import Encounter
from rules.emberwatch.combat.enemies import Enemy
from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.forecast.forecasts import DANGERS, Matchup
from rules.emberwatch.forecast.suggestions import Wanted, adjust, suggest
from rules.emberwatch.forecast.tuning import typical_party
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import state_of

BRUTE = {"name": "Brute", "hp": 45, "soak": 14, "attacks": [{"name": "Club", "dice": 7, "keep": 4}]}
OGRE = {"name": "Ogre", "hp": 64, "soak": 6, "attacks": [{"name": "Club", "dice": 10, "keep": 7}]}


def corras(size, **how):
    return Matchup(dict.fromkeys("abcdef"[:size], Sheet(state_of("corra"))), **how)


@pytest.mark.parametrize(("brutes", "first", "win"), [(6, "party", 0.94), (6, "enemies", 0), (7, "party", 0.15)])
def test_four_corras_stand_on_a_cliff(brutes, first, win):
    forecast = corras(4, tactics="plain", first=first).forecast([Squad(block=BRUTE, count=brutes)])
    assert forecast.win == pytest.approx(win, abs=0.025)


def test_a_fight_under_way_goes_on_from_who_has_acted():
    ogre = Enemy(id="ogre", name="Ogre", block=OGRE | {"soak": 0}, wounds={"damage": 51})
    fight = Encounter(stage="running", round=2, enemies=[ogre], groups={1: 5}, heroes=[{"id": "a", "initiative": 9}])
    assert corras(1, encounter=fight).from_here().characters[0].soak_spent == 0
    assert corras(1, encounter=fight.with_turn("a", ended=True)).from_here().characters[0].soak_spent > 10


def test_a_very_large_fight_is_played_fewer_times():
    assert corras(1).forecast([Squad(block=BRUTE, count=59)]).fights == 1000


@pytest.mark.parametrize(("size", "level", "danger"), list(zip((1, 3, 4, 6), (1, 10, 5, 8), DANGERS, strict=True)))
def test_a_suggestion_has_the_danger_that_was_asked_for(size, level, danger):
    party = typical_party(level, size)
    assert party.forecast(suggest(party, Wanted(danger=danger)).enemies).danger == danger


def test_a_bit_harder_and_a_bit_easier_go_the_right_way():
    party, group = typical_party(3), (BESTIARY["thornhound"].squad(3, 3),)
    easier, harder = (party.forecast(adjust(party, group, way)).severity for way in ("easier", "harder"))
    assert easier < party.forecast(group).severity < harder


def test_the_bestiary_has_every_role_and_grows_with_level():
    assert len(BESTIARY) >= 30 and {each.role for each in BESTIARY.values()} == set(ROLES)
    for beast in BESTIARY.values():
        hp = [beast.at(level).hp for level in range(1, 11)]
        assert hp == sorted(hp) and hp[0] < hp[-1]
