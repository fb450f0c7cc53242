import pytest

from rules.emberwatch.growth.comparison import compare
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import decided, played, state_of
from tests.fixtures.growth import OVERRIDES


@pytest.mark.parametrize(("action", "difference"), OVERRIDES)
def test_an_override_changes_the_sheet_and_shows_its_reason(action, difference):
    brin, action = state_of("brin"), action | {"reason": "The well"}
    assert decided(brin, **action).label.endswith(": The well")
    found = compare(Sheet(brin), Sheet(played(brin, **action)))
    assert difference in [(one.field, one.before, one.after) for one in found]


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ({"type": "set_rank", "skill": "sneak", "rank": 4}, "unchanged"),
        ({"type": "grant_picks"}, "unchanged"),
        ({"type": "adjust_xp", "unspent": -2}, "xp_limit"),
        ({"type": "set_component", "component": "range:self", "known": False}, "free_component"),
        ({"type": "remove_talent", "talent": "armored"}, "talent_not_held"),
        ({"type": "grant_modifier", "modifier": {"stat": "resistance", "target": "choice"}}, "bad_modifier"),
        ({"type": "revive"}, "not_dead"),
    ],
)
def test_an_override_that_means_nothing_is_refused(action, code):
    assert decided(state_of("brin"), **action, reason="So").code == code


def test_the_gm_lifts_death():
    dead = played(state_of("brin"), type="take_damage", amount=90, damage_type="physical")
    assert dead.wounds.dead
    alive = Sheet(played(dead, type="revive", reason="The ember"))
    assert (alive.status, alive.hp.current) == ("up", 1)


@pytest.mark.parametrize(("had", "given", "left"), [(-1, 0, -1), (-2, 1, -1), (-1, -1, -1), (1, -3, 0)])
def test_granting_picks_neither_forgives_owed_shifts_nor_makes_a_debt(had, given, left):
    brin = played(state_of("brin", shifts_left=had), type="grant_picks", talents=1, shifts=given, reason="So")
    assert brin.shifts_left == left
