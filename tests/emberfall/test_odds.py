import pytest

from rules.emberfall.definitions import own_key
from tests.fixtures.emberfall import POST


@pytest.fixture
def party(api, ann, band):
    return lambda tail, body: api(ann).post(f"/emberfall/parties/{band.pk}/{tail}", body)


def test_a_strike_that_needs_an_11_lands_half_the_time_and_three_in_four_with_edge(party):
    guard = party("odds/strike", {"member": 1}).json()["bonus"] + 11
    chances = [party("odds/strike", {"member": 1, "guard": guard, "edge": edge}).json() for edge in (False, True)]
    assert [each["chance"] for each in chances] == [0.5, 0.75]


def test_a_turn_has_odds_against_each_foe_and_only_in_a_fight(party):
    assert party("odds/turn", {}).json()["problems"][0]["code"] == "no_fight"
    party("actions", {"type": "write_enemy", "enemy": POST | {"guard": 17}})
    party("actions", {"type": "start_fight", "enemies": {own_key("Post"): 1}})
    outside = party("odds/strike", {"member": 1, "guard": 17}).json()
    assert party("odds/turn", {}).json()[0]["strike"] == outside
