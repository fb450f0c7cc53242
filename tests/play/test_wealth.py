import pytest

from rules.emberwatch.game import EMBERWATCH
from tests.fixtures.cast import decided, do, played, sheet, solo_table, state_of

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


@pytest.mark.parametrize(
    "action",
    [
        {"type": "grant_item", "item": "bow"},
        {"type": "grant_asset", "name": "Gold"},
        {"type": "set_resources", "rank": 6},
    ],
)
def test_only_the_gm_grants(api, campaign, ann, gail, brin, action):
    assert [api(user).post(f"/characters/{brin.pk}/actions", action).status_code for user in (ann, gail)] == [403, 200]


def test_a_gift_is_not_undone_but_given_back(api, ann, ben, gail, brin, corra, brins_asset):
    given = api(ann).post(f"/characters/{brin.pk}/gifts", {"to": corra.pk, "asset": brins_asset.id}).json()
    (theirs,) = sheet(corra).character.assets
    assert (given["sheet"]["assets"], theirs.tags) == ([], ("noble", "leverage"))
    for entry in (given["entry"], given["entry"] - 1):
        reply = api(gail).post(f"/characters/{brin.pk}/actions", {"type": "undo", "entry": entry, "cascade": True})
        assert reply.json()["problems"][0]["code"] == "irreversible"
    api(ben).post(f"/characters/{corra.pk}/gifts", {"to": brin.pk, "asset": theirs.id})
    assert [asset.name for asset in brin.assets.all()] == ["Duke’s letter"]


def test_a_gift_that_cannot_be_carried_stays_with_the_giver(api, monkeypatch, campaign, ann, brin, corra):
    monkeypatch.setattr("rules.emberwatch.carrying.MAX_ITEMS", 1)
    before = sheet(brin).character
    assert api(ann).post(f"/characters/{brin.pk}/gifts", {"to": corra.pk, "item": 1}).status_code == 422
    assert sheet(brin).character == before


def test_the_stash_gives_an_asset_out_once(api, web, campaign, ann, ben, brin, corra, brins_asset):
    web(ann).post(f"/characters/{brin.pk}/assets/{brins_asset.id}/stash/")
    (kept,) = api(ben).get(f"/campaigns/{campaign.pk}/stash").json()
    assert (kept["name"], kept["left_by"], sheet(brin).character.assets) == ("Duke’s letter", brin.name, ())
    take = f"/campaigns/{campaign.pk}/stash/{kept['id']}/take"
    assert api(ben).post(take, {"character": corra.pk}).json()["sheet"]["assets"][0]["name"] == "Duke’s letter"
    assert api(ann).post(take, {"character": brin.pk}).status_code == 422


def test_the_odds_come_before_the_roll_and_a_failure_offers_the_choice(api, web, dice, ann, brin):
    url, client = f"/characters/{brin.pk}/acquire/", web(ann)
    # Resources 2 + Protection 3 + Advantage 3 is 8k4, which the rulings put at 70.8% for 20.
    fields = {"item": "war-claw", "instinct": "protection", "advantage": 3}
    assert ">71%<" in client.get(url, fields).text
    assert round(api(ann).post(f"/characters/{brin.pk}/acquire/odds", fields).json()["chance"], 3) == 0.708
    dice.queue(*[1] * 8)
    page = client.post(url, fields, follow=True).text
    assert "Failure at Difficulty 20" in page
    assert "drop to Resources 1" in page
    assert do(ann, brin, type="force_purchase").seat.state.resources == 1
    assert brin.rolls.get().record.total == 4
