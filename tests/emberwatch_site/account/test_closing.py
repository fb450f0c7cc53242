from accounts.models import User
from campaigns.models import Campaign
from ledger.models import Ledger
from tests.fixtures.cast import do, sheet
from tests.fixtures.clients import PASSWORD


def test_deleting_an_account_takes_its_password_and_leaves_the_rest_of_the_party(web, ann, campaign, corra, band):
    assert web(ann).post("/accounts/data/", {"password": "wrong"}).status_code == 422
    assert web(ann).post("/accounts/data/", {"password": PASSWORD}).status_code == 302
    assert not User.objects.filter(username="ann").exists()
    assert list(Ledger.objects.all()) == [corra.ledger]
    assert list(campaign.characters.all()) == [corra]


def test_the_only_gm_must_hand_over_first_and_their_awards_stay(api, gail, ben, campaign, brin):
    do(gail, brin, type="award_xp", amount=15)
    refusal = api(gail).post("/account/delete", {"password": PASSWORD}).json()["problems"][0]
    assert "only GM of “The Ones Who Followed”" in refusal["message"]
    campaign.members.filter(user=ben).update(is_gm=True)
    assert api(gail).post("/account/delete", {"password": PASSWORD}).status_code == 204
    assert (sheet(brin).character.level, brin.ledger.entries.last().actor_name) == (2, "gail")


def test_a_campaign_with_nobody_else_in_it_goes_too(api, sam):
    api(sam).post("/campaigns", {"name": "Alone"})
    api(sam).post("/account/delete", {"password": PASSWORD})
    assert not Campaign.objects.exists()
