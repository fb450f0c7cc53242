from party import stash
from tests.fixtures.cast import do, sheet


def test_the_stash_gives_an_asset_out_once(api, web, campaign, ann, ben, brin, corra, brins_asset):
    web(ann).post(f"/characters/{brin.pk}/assets/{brins_asset.id}/stash/")
    (kept,) = api(ben).get(f"/campaigns/{campaign.pk}/stash").json()
    assert (kept["name"], kept["left_by"], sheet(brin).character.assets) == ("Duke’s letter", brin.name, ())
    take = f"/campaigns/{campaign.pk}/stash/{kept['id']}/take"
    assert api(ben).post(take, {"character": corra.pk}).json()["sheet"]["assets"][0]["name"] == "Duke’s letter"
    assert api(ann).post(take, {"character": brin.pk}).status_code == 422


def test_a_shield_that_passes_through_the_stash_keeps_its_spent_boxes(ben, campaign, corra):
    do(ben, corra, type="take_damage", amount=5, boxes=3, soak_roll=9)
    shield = next(each for each in sheet(corra).character.items if each.item.kind == "shield")
    stash.deposit_gear(ben, corra.pk, shield.id)
    assert shield.name not in [each.name for each in sheet(corra).character.items]
    stash.withdraw(ben, campaign.pk, campaign.stash.get().pk, corra.pk)
    assert list(sheet(corra).character.wounds.handed_spent.values()) == [3]
