"""Gaining, changing and losing gear on the sheet."""

from tests.fixtures.cast import do, sheet
from tests.fixtures.spellcasting import codes, ok

AMULET = {"key": "amulet", "name": "Amulet", "kind": "magic", "modifiers": [{"stat": "hp", "amount": 10}]}


def test_losing_an_item_that_holds_one_up_warns_first(campaign, as_brin, corra):
    amulet = ok(as_brin.act("add_custom_item", custom=AMULET))["sheet"]["items"][-1]["id"]
    ok(as_brin.act("place_item", item=amulet, place="worn"))
    ok(as_brin.act("lose_hp", amount=25))
    stow, gift = {"item": amulet, "place": "stowed"}, {"to": corra.pk, "item": amulet}
    tries = (as_brin.act("place_item", **stow), as_brin.act("remove_item", item=amulet))
    assert [codes(each) for each in (*tries, as_brin.client.post(f"{as_brin.path}/gifts", gift))] == [
        ["would_fall"]
    ] * 3
    assert as_brin.sheet["hp"]["current"] == 5
    assert ok(as_brin.act("place_item", **stow, anyway=True))["sheet"]["status"] == "dying"


def test_a_one_off_weapon_from_the_form(web, ann, brin):
    fields = {"name": "Oar", "kind": "weapon", "skill": "melee", "dice": 2, "keep": 5}
    rows = {f"{rows}-{count}_FORMS": 0 for rows in ("modifiers", "hidden") for count in ("TOTAL", "INITIAL")}
    assert web(ann).post(f"/characters/{brin.pk}/gear/new/", fields | rows).status_code == 302
    assert (sheet(brin).attacks[-1].name, sheet(brin).attacks[-1].recipe.dice_kept) == ("Oar", 5)


def test_of_two_daggers_one_remains_and_both_after_an_undo(api, web, ann, brin):
    def daggers():
        listed = [item["name"] for item in api(ann).get(f"/characters/{brin.pk}").json()["items"]].count("Dagger")
        assert web(ann).get(f"/characters/{brin.pk}/gear/").text.count("<b>Dagger</b>") == listed
        return listed

    second = do(ann, brin, type="grant_item", item="dagger").seat.state.items[-1].id
    assert daggers() == 2
    removal = do(ann, brin, type="remove_item", item=second).receipt.entry
    assert daggers() == 1
    do(ann, brin, type="add_personal_item", name="Locket")
    do(ann, brin, type="undo", entry=removal)
    assert daggers() == 2


def test_a_wand_cannot_deal_physical_damage(as_brin):
    assert codes(as_brin.act("edit_item", item=as_brin.item("wand")["id"], damage_type="physical")) == ["not_physical"]
