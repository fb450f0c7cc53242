from tests.fixtures.cast import sheet
from tests.fixtures.spellcasting import ok


def test_a_gift_is_not_undone_but_given_back(api, ann, ben, gail, brin, corra, brins_asset):
    given = api(ann).post(f"/characters/{brin.pk}/gifts", {"to": corra.pk, "asset": brins_asset.id}).json()
    (theirs,) = sheet(corra).character.assets
    assert (given["sheet"]["assets"], theirs.tags) == ([], ("noble", "leverage"))
    for entry in (given["entry"], given["entry"] - 1):
        reply = api(gail).post(f"/characters/{brin.pk}/actions", {"type": "undo", "entry": entry, "cascade": True})
        assert reply.json()["problems"][0]["code"] == "irreversible"
    api(ben).post(f"/characters/{corra.pk}/gifts", {"to": brin.pk, "asset": theirs.id})
    assert [asset.name for asset in brin.assets.all()] == ["Duke’s letter"]


def test_a_gift_that_cannot_be_carried_stays_with_the_giver(api, monkeypatch, campaign, ann, brin, corra):
    monkeypatch.setattr("rules.emberwatch.carrying.MAX_ITEMS", 1)
    before = sheet(brin).character
    assert api(ann).post(f"/characters/{brin.pk}/gifts", {"to": corra.pk, "item": 1}).status_code == 422
    assert sheet(brin).character == before


def test_a_given_shield_keeps_its_spent_boxes_and_its_note(campaign, as_corra, as_brin):
    def hand_over(giver, receiver):
        ok(giver.client.post(f"{giver.path}/gifts", {"to": receiver.id, "item": giver.item("heater")["id"]}))
        return ok(receiver.act("place_item", item=receiver.item("heater")["id"], place="hand"))["sheet"]["soak"]

    ok(as_corra.act("edit_item", item=as_corra.item("heater")["id"], note="Her mother’s"))
    ok(as_corra.act("take_damage", amount=1, boxes=12))
    soak = hand_over(as_corra, as_brin)
    assert (soak["max"] - soak["current"], as_brin.item("heater")["note"]) == (12, "Her mother’s")
    assert hand_over(as_brin, as_corra) == {"current": 22, "max": 34}
    assert ok(as_corra.act("rest", recovery="repair"))["sheet"]["soak"]["current"] == 34
