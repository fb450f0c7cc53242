from tests.fixtures.cast import do, sheet


def test_a_file_opens_though_an_identified_item_that_saved_a_life_is_gone(api, ann, gail, campaign, brin):
    hearty = {"text": "Hearty", "modifiers": [{"stat": "hp", "amount": 20}]}
    do(gail, brin, type="add_custom_item", custom={"key": "ring", "name": "Ring", "kind": "magic", "hidden": [hearty]})
    ring, fatal = sheet(brin).character.items[-1].id, 2 * sheet(brin).hp.maximum.total + 10
    do(ann, brin, type="place_item", item=ring, place="worn")
    do(ann, brin, type="rest", recovery="identify")
    do(ann, brin, type="take_damage", amount=fatal, damage_type="void")
    do(ann, brin, type="heal", amount=fatal)
    do(ann, brin, type="remove_item", item=ring)
    reply = api(ann).post("/characters/import", api(ann).get(f"/characters/{brin.pk}/export").content)
    assert (reply.status_code, reply.json().get("status")) == (201, "up")
