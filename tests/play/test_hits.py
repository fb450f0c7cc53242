"""A hit in steps: Soak, then a Dodge, then the wound."""

from tests.fixtures.cast import sheet


def test_soak_dice_are_rolled_once_and_the_dodge_comes_after(api, dice, ann, brin, waiting_hit):
    client, url = api(ann), f"/characters/{brin.pk}"
    order = {"hit": waiting_hit.pk, "boxes": 2}
    assert client.post(f"{url}/soak/odds", order).json()["expected_loss"] == 18 - 7
    dice.queue(3, 4, 6, 2)
    rolled = client.post(f"{url}/soak", order).json()
    assert (rolled["loss"], sheet(brin).hp.current) == (11, 20)
    assert client.post(f"{url}/soak", {"hit": {"amount": 18}}).json()["problems"][0]["code"] == "hit_unfinished"
    done = client.post(f"{url}/soak/{rolled['id']}/apply", {"dodge": True}).json()
    assert (done["sheet"]["hp"]["current"], done["sheet"]["soak"]["current"]) == (17, 11)
    assert client.post(f"{url}/soak/{rolled['id']}/apply", {"dodge": True}).status_code == 422
    assert sorted(roll.record.total for roll in brin.rolls.all()) == [7, 8]
    undone = client.post(f"{url}/actions", {"type": "undo", "entry": done["entry"]}).json()["sheet"]
    assert (undone["hp"]["current"], undone["soak"]["current"]) == (20, 13)


def test_a_discarded_hit_leaves_its_dice_in_the_log(api, ann, brin):
    rolled = api(ann).post(f"/characters/{brin.pk}/soak", {"hit": {"amount": 9}, "boxes": 1}).json()
    assert api(ann).delete(f"/characters/{brin.pk}/waiting/{rolled['id']}").status_code == 204
    assert (api(ann).get(f"/characters/{brin.pk}/waiting").json(), brin.rolls.count()) == ([], 1)


def test_a_blow_cannot_be_posted(api, ann, brin):
    forged = {"type": "land_blow", "blow": {"hit": {"amount": 9}, "resistance": 9}}
    assert api(ann).post(f"/characters/{brin.pk}/actions", forged).status_code == 422


def test_a_hit_without_javascript_is_picked_up_where_it_was_left(web, ann, brin):
    client, url = web(ann), f"/characters/{brin.pk}/hit/"
    step = client.post(url, {"amount": 12, "boxes": 2, "soak_roll": 5})["Location"]
    assert client.get(url)["Location"] == step
    assert "Hit for 12 Physical: 7 HP lost, 2 boxes spent" in client.post(step, follow=True).text
