import pytest

from tests.fixtures.cast import do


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
