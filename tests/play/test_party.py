"""What reaches several characters: first aid, the end of a scene and a called Rest."""

from tests.fixtures.cast import do, sheet


def test_an_ally_stabilizes_with_a_kit(api, campaign, ann, ben, gail, brin, corra):
    do(ben, corra, type="lose_hp", amount=28)
    url, aid = f"/characters/{brin.pk}/stabilize", {"target": corra.pk, "use_kit": True}
    assert api(ann).post(url, aid).json()["problems"][0]["code"] == "no_kit"
    do(gail, brin, type="grant_item", item="healers-kit")
    assert api(ann).post(url, aid).json() == {"characters": [corra.pk]}
    assert api(ann).post(url, aid).json()["problems"][0]["code"] == "not_dying"
    assert (sheet(corra).status, sheet(brin).character.items[-1].uses_spent) == ("stable", 1)


def test_end_scene_writes_only_where_it_changes_something(api, campaign, ann, gail, brin):
    do(ann, brin, type="add_condition", condition="fortified", aspect="might", scene=True)
    assert api(gail).post(f"/campaigns/{campaign.pk}/moments", {"moment": "scene_end"}).json()["characters"] == [
        brin.pk
    ]
    assert sheet(brin).character.conditions == ()


def test_a_called_rest_waits_once_until_it_is_taken(api, campaign, ann, gail, brin, corra):
    for _ in range(2):
        api(gail).post(f"/campaigns/{campaign.pk}/rest")
    do(ann, brin, type="rest", recovery="repair")
    assert (brin.prompts.count(), corra.prompts.count()) == (0, 1)
