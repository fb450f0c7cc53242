import json
from io import BytesIO
from zipfile import ZipFile

from accounts.models import User
from campaigns.models import Campaign
from ledger.models import Ledger
from tests.factories import SavedBlockFactory
from tests.fixtures.cast import do, sheet
from tests.fixtures.clients import PASSWORD


def downloaded(client):
    archive = ZipFile(BytesIO(b"".join(client.get("/accounts/data/download/").streaming_content)))
    return {name: archive.read(name) for name in archive.namelist()}


def test_all_my_data_can_be_imported_again(api, web, ann, sam, campaign, brin, band):
    files = downloaded(web(ann))
    assert {name.partition("/")[0] for name in files} >= {"account.json", "campaigns", "characters", "emberfall"}
    assert json.loads(files["account.json"])["username"] == "ann"
    assert not any(b"Corra" in content or campaign.invite.encode() in content for content in files.values())
    reply = api(sam).post("/characters/import", files[f"characters/Brin Underbough {brin.pk}.json"])
    assert reply.json()["name"] == "Brin Underbough"


def test_a_gms_data_holds_the_whole_hook_and_the_sessions(web, gail, campaign, first_session):
    Campaign.objects.update(pitch="The mill burned")
    held = json.loads(downloaded(web(gail))[f"campaigns/{campaign.name} {campaign.pk}.json"])
    assert (held["hook"]["pitch"], held["sessions"][0]["xp"]) == ("The mill burned", 11)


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


def test_a_gms_hidden_rolls_and_stat_blocks_are_in_their_data_and_in_no_players(api, web, gail, ann, campaign, brin):
    SavedBlockFactory(campaign=campaign, block__name="MARKER block")
    hidden = {"dice": 3, "label": "MARKER roll", "hidden": True}
    assert api(gail).post(f"/campaigns/{campaign.pk}/rolls", hidden).status_code == 201
    gms, players = (b"".join(downloaded(web(user)).values()) for user in (gail, ann))
    assert (b"MARKER block" in gms, b"MARKER roll" in gms, b"MARKER" in players) == (True, True, False)
