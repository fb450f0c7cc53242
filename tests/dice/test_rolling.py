import html
import re

import pytest

from campaigns.models import Roll
from tests.factories import CharacterFactory
from tests.fixtures.cast import do, sheet
from tests.fixtures.rolls import WATCHING

pytestmark = pytest.mark.django_db


def link(page, words):
    links = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
    return next(html.unescape(url) for url, text in links if words in text)


def test_the_books_example_outside_a_campaign(api, ann, brin, dice):
    dice.queue(6, 4, 4, 3, 2, 2)
    order = {"skill": "history", "instinct": "kinship", "difficulty": 16}
    roll = api(ann).post(f"/characters/{brin.pk}/rolls", order).json()
    assert (roll["total"], roll["kept"], roll["surges"], roll["succeeded"]) == (17, [6, 4, 4, 3], 1, True)
    assert api(ann).get(f"/characters/{brin.pk}/rolls").json() == {"count": 1, "items": [roll]}


def test_a_preview_rolls_nothing_and_lists_the_toggles(api, ben, corra):
    preview = api(ben).post(f"/characters/{corra.pk}/rolls/preview", {"attack": "sword", "advantage": 2}).json()
    assert (preview["pool"]["dice"], list(preview["toggles"]), Roll.objects.count()) == (11, ["ambush-strike"], 0)


def test_typed_faces_on_the_page(web, ann, brin):
    url = f"/characters/{brin.pk}/roll/"
    page = web(ann).post(url, WATCHING | {"faces": "6 5 4 3 2 1 1"}, follow=True)
    assert "6 + 5 + 4 + 3 + 2 = 20" in page.text
    assert "real dice" in page.text
    refused = web(ann).post(
        url, WATCHING | {"faces": "6 5"}, headers={"HX-Request": "true", "HX-Target": "drawer-body"}
    )
    assert (refused.status_code, Roll.objects.count()) == (422, 1)
    assert "This pool has 7 dice and you gave 2" in refused.text


@pytest.mark.parametrize(
    "change",
    [{"faces": [7] * 7}, {"faces": [1] * 61}, {"advantage": 7}, {"label": "\0"}, {"call": "\ud800"}, {"best_of": 3}],
)
def test_a_bad_order_logs_nothing(api, ann, brin, change):
    assert api(ann).post(f"/characters/{brin.pk}/rolls", WATCHING | change).status_code == 422
    assert not Roll.objects.exists()


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("", "<h1>Awareness</h1>"),
        ("kind=attack", "Unarmed"),
        ("attack=axe", "That weapon is not carried"),
        ("kind=resources&difficulty=14", "against Difficulty 14"),
        ("kind=initiative", "Springing an ambush"),
        ("kind=free", "6k3"),
        ("kind=free&dice=", "Say how many dice"),
        ("kind=free&dice=99", "must be at most 60"),
        ("skill=flying", "no skill called"),
        ("skill=awareness&toggles=luck", "8k4"),
    ],
)
def test_the_drawer_opens_on_any_link(web, ann, brin, query, shown):
    assert shown in web(ann).get(f"/characters/{brin.pk}/roll/?{query}").text


def test_weapons_offer_their_contests_and_a_fast_run(web, ben, dice):
    corra = CharacterFactory(owner=ben, like="corra", choices={"weapons": ["whip", "dagger"], "shield": None})
    url, client = f"/characters/{corra.pk}/roll/", web(ben)
    assert "<h1>Grapple (Melee)" in client.get(link(client.get(url + "?attack=whip"), "Grapple instead")).text
    first = client.post(url, {"attack": "dagger"}, follow=True)
    assert f"follows={Roll.objects.get().pk}" in link(first, "Fast: attack again")
    second = client.post(url, {"attack": "dagger", "follows": Roll.objects.get().pk}, follow=True)
    assert "earn this third" in second.text


def test_a_party_shares_an_extended_roll_and_each_step_counts_once(api, campaign, ann, ben, brin, corra, dice):
    dice.queue(*[5] * 13)
    first = api(ann).post(f"/characters/{brin.pk}/rolls", WATCHING | {"difficulty": 12, "best_of": 3}).json()
    going_on = {"skill": "might", "instinct": "kinship", "follows": first["id"]}
    second = api(ben).post(f"/characters/{corra.pk}/rolls", going_on).json()
    assert second["extended"] == {"length": 3, "won": 2, "lost": 0, "outcome": "won"}
    for step, code in ((first, "already_rolled"), (second, "roll_finished")):
        reply = api(ben).post(f"/characters/{corra.pk}/rolls", going_on | {"follows": step["id"]})
        assert reply.json()["problems"][0]["code"] == code


def test_whoever_opposes_a_logged_roll_wins_the_tie(api, web, campaign, ann, gail, brin):
    first = api(ann).post(f"/characters/{brin.pk}/rolls", WATCHING | {"faces": [3] * 7}).json()
    drawer = web(gail).get(link(web(gail).get(f"/rolls/{first['id']}/"), "Oppose it with a free pool"))
    assert "against a total of 12" in drawer.text
    answer = api(gail).post(f"/campaigns/{campaign.pk}/rolls", {"dice": 3, "faces": [4] * 3, "against": first["id"]})
    assert answer.json()["summary"] == "Free pool: 12. Won against 12, as ties go to the defender."


def test_a_retry_with_the_same_key_is_not_a_second_roll(api, ann, brin):
    url, headers = f"/characters/{brin.pk}/rolls", {"Idempotency-Key": "once"}
    first, second = (api(ann).post(url, WATCHING, headers=headers) for _ in range(2))
    assert (first.status_code, second.status_code, Roll.objects.count()) == (201, 200, 1)
    assert first.json() == second.json()


def test_a_shot_unloads_the_weapon_and_a_refused_one_does_not(api, web, ben, corra):
    do(ben, corra, type="grant_item", item="crossbow")
    for faces, loaded in (([1], True), ([], False), ([], False)):
        api(ben).post(f"/characters/{corra.pk}/rolls", {"attack": "crossbow", "faces": faces})
        assert sheet(corra).character.items[-1].loaded is loaded
    assert Roll.objects.count() == 2
    page = web(ben).get(f"/characters/{corra.pk}/roll/?attack=crossbow").text
    assert "is not loaded" in page
    assert 'id="ready-weapon"' in page


def test_knockback_offers_its_contest_after_the_hit(web, ben, corra):
    do(ben, corra, type="grant_item", item="hammer")
    result = web(ben).post(f"/characters/{corra.pk}/roll/", {"attack": "hammer"}, follow=True)
    assert "<h1>Knockback (Melee)" in web(ben).get(link(result, "Try Knockback")).text


def test_a_fast_run_is_not_shared(api, campaign, ann, ben, brin, corra):
    first = api(ann).post(f"/characters/{brin.pk}/rolls", {"attack": "dagger"}).json()
    reply = api(ben).post(f"/characters/{corra.pk}/rolls", {"attack": "unarmed", "follows": first["id"]})
    assert reply.json()["problems"][0]["code"] == "roll_finished"
