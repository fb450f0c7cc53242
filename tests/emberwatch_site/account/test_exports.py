import json
from io import BytesIO
from zipfile import ZipFile

from campaigns.models import Campaign
from tests.factories import SavedBlockFactory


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


def test_a_gms_hidden_rolls_and_stat_blocks_are_in_their_data_and_in_no_players(api, web, gail, ann, campaign, brin):
    SavedBlockFactory(campaign=campaign, block__name="MARKER block")
    hidden = {"dice": 3, "label": "MARKER roll", "hidden": True}
    assert api(gail).post(f"/campaigns/{campaign.pk}/rolls", hidden).status_code == 201
    gms, players = (b"".join(downloaded(web(user)).values()) for user in (gail, ann))
    assert (b"MARKER block" in gms, b"MARKER roll" in gms, b"MARKER" in players) == (True, True, False)
