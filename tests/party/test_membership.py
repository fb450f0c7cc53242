from django.core.management import call_command

from characters import prompts
from party import campaign_setup, membership
from tests.factories import CampaignFactory, ShareFactory
from tests.fixtures.cast import do, sheet


def test_making_joining_and_reading_a_campaign(api, ann, gail, brin):
    made = api(gail).post("/campaigns", {"name": "Ashfall"}).json()
    for _ in range(2):
        assert api(ann).post("/campaigns/join", {"invite": made["invite"], "character": brin.pk}).status_code == 200
    assert [one["id"] for one in api(gail).get(f"/campaigns/{made['id']}").json()["party"]] == [brin.pk]
    assert api(ann).get(f"/campaigns/{made['id']}").json()["invite"] is None


def test_a_character_plays_in_one_campaign(api, ann, sam, brin, campaign):
    other = CampaignFactory(name="Ashfall", gm__user=sam)
    assert api(ann).post("/campaigns/join", {"invite": other.invite, "character": brin.pk}).status_code == 422
    assert other.members.count() == 1


def test_a_visitor_joins_as_a_guest_and_builds_there(client, campaign):
    reply = client.post(f"/join/{campaign.invite}/", {"character": "new", "nickname": "Łucja"})
    assert reply.url == f"/characters/new/?campaign={campaign.pk}"
    assert campaign.members.get(user__is_guest=True).user.display_name == "Łucja"


def test_a_renewed_link_replaces_the_old(client, gail, campaign):
    new = campaign_setup.renew_invite(gail, campaign.pk).campaign.invite
    assert [client.get(f"/join/{code}/").status_code for code in (campaign.invite, new)] == [404, 200]


def test_a_campaign_always_has_a_gm(api, gail, campaign, anns_place):
    url, own = f"/campaigns/{campaign.pk}", campaign.members.get(user=gail)
    assert api(gail).post(f"{url}/leave").status_code == 422
    assert api(gail).patch(f"{url}/members/{own.pk}", {"is_gm": False}).status_code == 422
    api(gail).patch(f"{url}/members/{anns_place.pk}", {"is_gm": True})
    assert api(gail).post(f"{url}/leave").status_code == 204


def test_a_leaver_takes_the_character_and_nothing_waits(api, ann, gail, brin, campaign, brins_request):
    prompts.send(brin, "approval", {})
    membership.leave(ann, campaign.pk)
    assert (brin.approvals.get().status, brin.prompts.count()) == ("withdrawn", 0)
    assert sheet(brin).character.xp_earned == 11
    assert api(gail).get(f"/characters/{brin.pk}").status_code == 404


def test_characters_outlive_their_campaign(api, ann, gail, brin, campaign, first_session):
    assert api(gail).delete(f"/campaigns/{campaign.pk}").status_code == 204
    assert api(ann).get(f"/characters/{brin.pk}").json()["xp"]["earned"] == 11


def test_levels_past_ten_follow_the_switch_and_are_kept(ann, gail, brin, campaign):
    do(gail, brin, type="award_xp", amount=600)
    campaign_setup.set_house_rules(gail, campaign.pk, {"further_level_xp": 100})
    assert sheet(brin).character.level == 12
    membership.leave(ann, campaign.pk)
    assert (sheet(brin).character.level, sheet(brin).next_level_xp) == (12, None)
    membership.join(ann, campaign.invite, brin.pk)
    assert sheet(brin).next_level_xp == 700
    campaign_setup.set_house_rules(gail, campaign.pk, {"further_level_xp": 200}, recount=True)
    assert sheet(brin).character.level == 11
    call_command("verify")


def test_the_house_rules_page_sets_and_clears_switches(web, gail, campaign):
    url = f"/campaigns/{campaign.pk}/house-rules/"
    web(gail).post(url, {"potency_cap": "5", "starter_talents": "False"})
    web(gail).post(url, {"potency_cap": "", "starter_talents": "False", "resistance": "dice"})
    assert web(gail).post(url, {"magic_rating": "99"}).status_code == 422
    campaign.refresh_from_db()
    assert campaign.house_rules == {"starter_talents": False, "resistance": "dice"}


def test_a_leavers_library_is_no_longer_shared(ann, campaign):
    ShareFactory(campaign=campaign, owner=ann)
    membership.leave(ann, campaign.pk)
    assert not campaign.library_shares.exists()


def test_bringing_a_character_again_is_harmless_and_only_for_their_player(api, web, campaign, ann, gail, brin):
    path = f"/campaigns/{campaign.pk}/characters/"
    for user, statuses in ((ann, [302, 204, 200]), (gail, [403, 403, 403])):
        replies = (
            web(user).post(path, {"character": brin.pk}),
            api(user).put(f"{path}{brin.pk}"),
            api(user).post("/campaigns/join", {"invite": campaign.invite, "character": brin.pk}),
        )
        assert [reply.status_code for reply in replies] == statuses
    assert campaign.characters.count() == 2
