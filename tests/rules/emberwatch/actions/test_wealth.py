import pytest

from rules.emberwatch.game import EMBERWATCH
from tests.fixtures.cast import decided, played, solo_table, state_of

SWORD = {"type": "acquire", "item": "sword", "instinct": "curiosity"}
BRIN = state_of("brin", items=())


def with_assets(count):
    state = BRIN
    for number in range(count):
        state = played(state, type="grant_asset", name=f"Ingot {number}", tags=["heavy, valuable"])
    return state


def pool(state, **more):
    return str(EMBERWATCH.read_action(SWORD | more).bid(state, solo_table()).prepared.pool)


def test_each_asset_gives_two_dice_within_the_cap_on_advantage():
    state = with_assets(4)
    assert [pool(state, burn=list(range(1, n + 1))) for n in range(5)] == ["6k4", "8k4", "10k4", "12k4", "12k4"]
    assert pool(state, burn=[1, 2, 3, 4], advantage=-3) == "11k4"
    assert pool(state, burn=[1], asset_dice=4) == "10k4"


@pytest.mark.parametrize(("faces", "items"), [("4 4 3 3 1 1", 1), ("4 3 3 3 1 1", 0)])
def test_the_roll_must_reach_the_cost(faces, items):
    assert len(played(BRIN, **SWORD, faces=[faces]).items) == items


def test_a_failed_roll_still_burns_and_can_be_forced_once():
    failed = played(with_assets(1), **SWORD, burn=[1])
    assert (failed.assets, failed.items) == ((), ())
    forced = played(failed, type="force_purchase")
    assert (forced.resources, forced.items[0].name) == (1, "Sword")
    assert decided(forced, type="force_purchase").code == "no_failed_roll"
    assert decided(played(failed, type="walk_away"), type="force_purchase").code == "no_failed_roll"


def test_the_broke_cannot_force_a_roll():
    assert decided(played(BRIN.but(resources=0), **SWORD), type="force_purchase").code == "broke"


def test_a_cost_is_picked_within_its_range():
    tools = SWORD | {"item": "artisans-tools"}
    assert decided(BRIN, **tools, cost=18).cost == 18
    assert decided(BRIN, **tools, cost=19).message == "Artisan's Tools has a Cost of 12 to 18, not 19."
    assert decided(BRIN, **SWORD, cost=1).code == "bad_cost"


def test_barter():
    state = with_assets(1)
    assert state.assets[0].tags == ("heavy", "valuable")
    after = played(state, type="barter_asset", asset=1, item="bow")
    assert (after.assets, after.items[0].name) == ((), "Bow")
    assert played(state, type="barter_asset", asset=1, name="Passage north").items == ()
