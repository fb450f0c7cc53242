from characters.models import Character
from ledger.models import Ledger
from tests.fixtures.cast import do, sheet


def manage(client, character, job, **fields):
    return client.post(f"/characters/{character.pk}/manage/", {"do": job, **fields})


def listed(api, user, show="active"):
    return [row["name"] for row in api(user).get("/characters", {"show": show}).json()]


def test_a_deleted_character_is_restored_whole(api, web, ann, gail, campaign, brin):
    do(gail, brin, type="award_xp", amount=20)
    before = api(ann).get(f"/characters/{brin.pk}").json()
    manage(web(ann), brin, "delete")
    assert (listed(api, ann), listed(api, ann, "deleted")) == ([], ["Brin Underbough"])
    assert api(gail).get(f"/characters/{brin.pk}").status_code == 404
    manage(web(ann), brin, "restore")
    assert api(gail).get(f"/characters/{brin.pk}").json() == before


def test_a_character_is_not_restored_into_a_campaign_that_its_player_left(web, ann, campaign, deleted_brin):
    campaign.members.filter(user=ann).delete()
    manage(web(ann), deleted_brin, "restore")
    assert Character.objects.get(pk=deleted_brin.pk).campaign is None


def test_only_a_deleted_character_goes_for_good(api, ann, brin):
    url = f"/characters/{brin.pk}"
    assert api(ann).delete(f"{url}?for_good=true").status_code == 422
    assert [api(ann).delete(path).status_code for path in (url, f"{url}?for_good=true")] == [204, 204]
    assert not Ledger.objects.exists()


def test_archiving_and_renaming(api, web, ann, brin):
    manage(web(ann), brin, "rename", name="Bryn")
    manage(web(ann), brin, "archive")
    assert (listed(api, ann), listed(api, ann, "archived")) == ([], ["Bryn"])
    assert manage(web(ann), brin, "rename", name=" ").status_code == 422


def test_a_copy_has_its_own_id_ledger_and_share_link(api, ann, campaign, pictured_brin):
    copy = Character.objects.get(pk=api(ann).post(f"/characters/{pictured_brin.pk}/duplicate").json()["id"])
    assert (copy.name, copy.campaign, copy.share_token) == ("Brin Underbough (copy)", None, None)
    assert copy.portrait_version
    do(ann, copy, type="award_xp", amount=15)
    assert (sheet(copy).character.level, sheet(pictured_brin).character.level) == (2, 1)


def test_the_list_takes_the_same_queries_however_long(api, web, ann, brin, django_assert_max_num_queries):
    for _ in range(5):
        api(ann).post(f"/characters/{brin.pk}/duplicate")
    client = web(ann)
    with django_assert_max_num_queries(6):
        assert client.get("/characters/").content.count(b"Brin Underbough (copy)</a>") == 5
