import pytest

from characters import approvals
from party import sessions
from tests.fixtures.cast import do, sheet
from tests.fixtures.growth import BARGAIN, post_action, problem

SHIFT = {"type": "shift_instinct", "up": "aggression", "down": "kinship"}


def test_each_session_allows_its_shifts_and_an_undo_gives_one_back(api, campaign, ann, gail, brin):
    assert "no Instinct shift left" in problem(post_action(api(ann), brin, **SHIFT))
    sessions.record(gail, campaign.pk, sessions.Report(hours=3, shifts=2))
    assert post_action(api(gail), brin, **SHIFT).status_code == 403
    replies = [post_action(api(ann), brin, **SHIFT) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 422]
    assert (
        post_action(api(ann), brin, type="undo", entry=replies[1].json()["entry"]).json()["sheet"]["shifts_left"] == 1
    )


def test_a_bargain_is_accepted_once_and_uses_no_allowance(api, ann, brin, bargain):
    url = f"/characters/{brin.pk}/shift-offers/{bargain.pk}"
    assert "as it is" in problem(api(ann).post(url, {"answer": "accept", "down": "influence"}))
    reply = api(ann).post(url, {"answer": "accept", "reason": "No choice"}).json()
    assert reply["label"] == "Aggression up, Kinship down: Devil’s Bargain (The rope holds). No choice"
    assert (reply["sheet"]["instincts"]["kinship"], reply["sheet"]["shifts_left"]) == (2, 0)
    assert "already been answered" in problem(api(ann).post(url, {"answer": "accept"}))


@pytest.mark.parametrize("who", ["ann", "gail"])
def test_declining_or_withdrawing_changes_nothing(api, brin, bargain, who, request):
    client = api(request.getfixturevalue(who))
    assert client.post(f"/characters/{brin.pk}/shift-offers/{bargain.pk}", {"answer": "decline"}).status_code == 204
    assert client.get(f"/characters/{brin.pk}/shift-offers").json() == []
    assert brin.ledger.entries.count() == 1


@pytest.mark.parametrize(
    "terms",
    [
        BARGAIN | {"terms": ""},
        BARGAIN | {"down": None},
        BARGAIN | {"up": "kinship", "down": "aggression"},
        BARGAIN | {"occasion": "scene"},
    ],
)
def test_an_offer_that_could_not_be_taken_is_refused(api, campaign, gail, brin, terms):
    assert api(gail).post(f"/characters/{brin.pk}/shift-offers", terms).status_code == 422


def test_in_a_scene_shift_for_the_party_each_player_picks_what_falls(api, campaign, gail, ben, corra):
    offers = api(gail).post(f"/campaigns/{campaign.pk}/shift-offers", {"occasion": "scene", "up": "protection"}).json()
    assert len(offers) == 2
    url = f"/characters/{corra.pk}/shift-offers/{offers[1]['id']}"
    assert problem(api(ben).post(url, {"answer": "accept"})) == "Pick the Instinct that falls."
    instincts = api(ben).post(url, {"answer": "accept", "down": "aggression"}).json()["sheet"]["instincts"]
    assert (instincts["protection"], instincts["aggression"]) == (4, 3)


def test_a_scene_shift_that_a_player_asks_for_waits_for_the_gm(api, campaign, ann, gail, brin):
    url, shift = f"/characters/{brin.pk}/shift-requests", {"up": "aggression", "down": "kinship", "reason": "Cornered"}
    asked = api(ann).post(url, shift)
    assert (asked.status_code, asked.json()["sheet"]["instincts"]["aggression"]) == (202, 0)
    assert "already asked" in problem(api(ann).post(url, shift))
    assert post_action(api(ann), brin, type="extra_shift", **shift).status_code == 422
    approvals.approve(gail, brin.pk, asked.json()["approval"])
    assert sheet(brin).character.instincts["aggression"] == 1


def test_the_drift_holds_every_move_in_force_with_its_reason(api, web, ann, brin):
    do(ann, brin, **SHIFT, reason="<b>The ford</b>")
    do(ann, brin, type="undo", entry=do(ann, brin, **SHIFT, reason="A slip").receipt.entry)
    do(ann, brin, type="award_xp", amount=15)
    do(ann, brin, type="pick_talent", talent="armored")
    do(ann, brin, type="pick_instinct", instinct="curiosity")
    do(ann, brin, type="set_instinct", instinct="influence", value=4, reason="Crowned")
    drift = api(ann).get(f"/characters/{brin.pk}/instincts").json()
    assert [(moment["by"], moment["reason"]) for moment in drift[1:]] == [
        ({"aggression": 1, "kinship": -1}, "<b>The ford</b>"),
        ({"curiosity": 1}, "A level’s point"),
        ({"influence": 3}, "Set by the GM: Crowned"),
    ]
    assert drift[-1]["instincts"] == sheet(brin).character.instincts
    page = web(ann).get(f"/characters/{brin.pk}/grow/?show=instincts").text
    assert "&lt;b&gt;The ford" in page
    assert "<b>The ford" not in page
