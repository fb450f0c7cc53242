from characters import approvals, shifting
from party import campaign_setup, membership
from rules.emberwatch.actions.shifts import Shift
from tests.factories import CharacterFactory
from tests.fixtures.cast import do, sheet
from tests.fixtures.growth import post_action


def answer(client, request, verb, **body):
    return client.post(f"/characters/{request.character_id}/approvals/{request.pk}/{verb}", body)


def test_approving_buys_it_once(api, gail, brin, brins_request):
    assert [answer(api(gail), brins_request, "approve").status_code for _ in range(2)] == [200, 422]
    assert (sheet(brin).character.ranks["fortitude"], sheet(brin).character.xp_unspent) == (4, 4)


def test_the_player_reads_why_it_was_declined(api, web, ann, gail, brin, brins_request):
    answer(api(gail), brins_request, "decline", note="After the fight")
    assert "After the fight" in web(ann).get(f"/characters/{brin.pk}/").text
    [given] = api(ann).get(f"/characters/{brin.pk}/answers").json()
    assert (given["label"], given["status"], given["note"]) == ("Fortitude 4", "declined", "After the fight")
    api(ann).delete(f"/characters/{brin.pk}/answers/{given['id']}")
    assert "After the fight" not in web(ann).get(f"/characters/{brin.pk}/").text
    assert sheet(brin).character.xp_unspent == 12


def test_a_withdrawn_request_cannot_be_approved(api, ann, gail, brins_request):
    assert answer(api(ann), brins_request, "withdraw").json()["status"] == "withdrawn"
    assert answer(api(gail), brins_request, "approve").status_code == 422


def test_approval_never_buys_a_higher_rank_than_was_asked_for(api, gail, brin, brins_request):
    do(gail, brin, type="award_xp", amount=30)
    do(gail, brin, type="raise_skill", skill="fortitude")
    assert answer(api(gail), brins_request, "approve").json()["problems"][0]["code"] == "outdated"
    assert (brin.approvals.get().status, sheet(brin).character.ranks["fortitude"]) == ("waiting", 4)


def test_an_unusual_size_joins_the_queue(sam, gail, campaign):
    tiny = CharacterFactory(owner=sam, choices={"size": "very-small"})
    membership.join(sam, campaign.invite, tiny.pk)
    approvals.approve(gail, tiny.pk, tiny.approvals.get().pk)
    assert not sheet(tiny).character.size_needs_approval


def test_approving_a_scene_shift_makes_it(ann, gail, brin, campaign):
    before = sheet(brin).character.instincts
    request = shifting.ask(ann, brin.pk, Shift(up="kinship", down="curiosity"))
    approvals.approve(gail, brin.pk, request.pk)
    assert sheet(brin).character.instincts["kinship"] == before["kinship"] + 1


def test_a_request_made_again_with_its_key_buys_once(api, ann, gail, campaign, brin, first_session):
    def ask():
        return post_action(api(ann), brin, {"Idempotency-Key": "k"}, type="raise_skill", skill="deception")

    campaign_setup.set_house_rules(gail, campaign.pk, {"spending": "approval"})
    ask()
    approvals.decline(gail, brin.pk, brin.approvals.get().pk)
    assert [ask().status_code for _ in range(2)] == [202, 202]
    entry = approvals.approve(gail, brin.pk, brin.approvals.get(status="waiting").pk).entry
    assert (ask().json()["entry"], brin.approvals.count()) == (entry, 2)
