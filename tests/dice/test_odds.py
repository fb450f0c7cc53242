import pytest

pytestmark = pytest.mark.django_db


def test_the_api_gives_every_total_unrounded(api, ann):
    reply = api(ann).get("/odds", {"dice": 3, "keep": 3}).json()
    assert list(reply["at_least"]) == [str(total) for total in range(1, 19)]
    assert (reply["mean"], reply["at_least"]["12"], reply["at_least"]["18"]) == (10.5, 0.375, 1 / 216)


def test_the_api_answers_for_opposed_and_extended_rolls(api, ann):
    reply = api(ann).get("/odds", {"dice": 1, "keep": 1, "opponent_dice": 1, "best_of": 2}).json()
    assert reply["chance"] == 15 / 36
    assert reply["extended"]["win"] == pytest.approx((15 / 36) ** 2)


@pytest.mark.parametrize("dice", [61, 0, -1, "many", "1.5", "9" * 5000])
def test_a_pool_out_of_bounds_is_refused(api, client, ann, dice):
    assert api(ann).get("/odds", {"dice": dice, "keep": 3}).status_code == 422
    page = client.get("/odds/", {"dice": dice, "keep": 3})
    assert (page.status_code, "“Dice”" in page.text, f'value="{dice}"' in page.text) == (422, True, True)


def test_the_page_compares_two_pools_for_anyone(client):
    page = client.get("/odds/", {"dice": 6, "keep": 3, "difficulty": 20, "opponent_dice": 8, "opponent_keep": 4}).text
    assert all(shown in page for shown in ("31%", "71%", "6k3 beats 8k4", "<table>"))


@pytest.mark.parametrize("pool", [{"dice": 1}, {"dice": 60, "keep": 60, "savage": "on", "opponent_dice": 1}])
def test_the_chart_fits_the_smallest_and_largest_pools(client, pool):
    assert 'class="bars"' in client.get("/odds/", pool).text


def test_rank_against_keep_on_the_page_and_in_the_api(api, web, ann, brin):
    reply = api(ann).get(f"/characters/{brin.pk}/gains/compare", {"target": "effect:heal"}).json()
    assert (reply["rank"]["price"], reply["keep"]["price"], reply["keep"]["better"]) == (15, 20, True)
    assert "the better buy" in web(ann).get(f"/characters/{brin.pk}/gains/?target=effect:heal").text
    assert len(api(ann).get(f"/characters/{brin.pk}/gains").json()["ranks"]) == 30
