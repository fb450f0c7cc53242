"""What gear, kits, Conditions and bargains add to a roll, and what must be warned of or travel with them."""

import pytest

from rules.emberwatch.actions.updates import UpdateTalent
from rules.emberwatch.book import Book
from rules.emberwatch.combat.collapse import check_collapse
from rules.emberwatch.combat.wounds import Wounds
from rules.emberwatch.talents.talent import TakenTalent, Talent
from tests.fixtures.cast import solo_table, state_of
from tests.fixtures.spellcasting import codes, ok

AMULET = {"key": "amulet", "name": "Amulet", "kind": "magic", "modifiers": [{"stat": "hp", "amount": 10}]}


def item(player, key):
    return next(each for each in player.sheet["items"] if each["item"] == key)


def test_a_wand_cannot_deal_physical_damage(as_brin):
    assert codes(as_brin.act("edit_item", item=item(as_brin, "wand")["id"], damage_type="physical")) == ["not_physical"]


@pytest.mark.parametrize(("condition", "dice"), [("fortified", 9), ("weakened", 3)])
def test_a_boon_or_bane_to_might_counts_in_a_punch(as_corra, condition, dice):
    after = ok(as_corra.act("add_condition", condition=condition, aspect="might", severity=3))["sheet"]
    assert [each["dice"] for each in after["attacks"] if each["key"] == "unarmed"] == [dice]


def test_a_given_shield_keeps_its_spent_boxes_and_its_note(campaign, as_corra, as_brin):
    def hand_over(giver, receiver):
        ok(giver.client.post(f"{giver.path}/gifts", {"to": receiver.id, "item": item(giver, "heater")["id"]}))
        return ok(receiver.act("place_item", item=item(receiver, "heater")["id"], place="hand"))["sheet"]["soak"]

    ok(as_corra.act("edit_item", item=item(as_corra, "heater")["id"], note="Her mother’s"))
    ok(as_corra.act("take_damage", amount=1, boxes=12))
    soak = hand_over(as_corra, as_brin)
    assert (soak["max"] - soak["current"], item(as_brin, "heater")["note"]) == (12, "Her mother’s")
    assert hand_over(as_brin, as_corra) == {"current": 22, "max": 34}
    assert ok(as_corra.act("rest", recovery="repair"))["sheet"]["soak"]["current"] == 34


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


def test_a_talent_update_that_would_kill_warns_first():
    hale = Talent(key="hale", name="Hale", source="homebrew", modifiers=[{"stat": "hp", "amount": 30}])
    state = state_of("brin", talents=(TakenTalent(talent=hale),), wounds=Wounds(damage=45))
    update, table = UpdateTalent(talent="hale"), solo_table(book=Book(talents={"hale": hale.but(modifiers=())}))
    assert "would leave them dead at -25 HP" in check_collapse(state, update, update.decide(state, table)).message


def test_a_kit_adds_a_die_to_its_skill_until_it_is_used_up(as_corra):
    treat = {"skill": "medicine", "instinct": "kinship"}
    bare = len(ok(as_corra.roll(**treat))["faces"])
    (toggle,) = ok(as_corra.client.post(f"{as_corra.path}/rolls/preview", treat))["toggles"]
    assert [len(ok(as_corra.roll(**treat, toggles=[toggle]))["faces"]) for _ in range(3)] == [bare + 1] * 3
    assert codes(as_corra.roll(**treat, toggles=[toggle])) == ["unknown_toggle"]


def bargain(gm_for_brin, as_brin, answer, **benefit):
    terms = {"occasion": "bargain", "up": "aggression", "down": "kinship", **benefit}
    offer = ok(gm_for_brin.client.post(f"{as_brin.path}/shift-offers", terms))
    return ok(as_brin.client.post(f"{as_brin.path}/shift-offers/{offer['id']}", {"answer": answer}))


def test_a_bargain_brings_an_asset_and_dice_for_one_roll(gm_for_brin, as_brin):
    after = bargain(gm_for_brin, as_brin, "accept", asset="A black key", dice=2)["sheet"]
    assert [each["name"] for each in after["assets"]] == ["A black key"]
    ok(as_brin.roll(dice=2))
    assert [len(ok(as_brin.roll(skill="sneak", instinct="curiosity"))["faces"]) for _ in range(2)] == [11, 9]


def test_a_roll_that_changes_the_sheet_spends_a_bargains_dice_too(gm_for_brin, as_brin, charmed_brin):
    bargain(gm_for_brin, as_brin, "accept", dice=2)
    done = ok(as_brin.act("resist_condition", condition="charmed", skill="willpower", instinct="curiosity"))
    assert "Charmed" in done["label"] and done["sheet"]["bargain_dice"] == 0


def test_the_gm_is_told_of_a_declined_bargain(gm_for_brin, as_brin, web, gail, ann):
    bargain(gm_for_brin, as_brin, "decline", terms="The guard looks away")
    assert ([each["kind"] for each in gm_for_brin.waiting], as_brin.waiting) == (["declined"], [])
    assert ["declined your" in web(user).get(f"{as_brin.path}/").text for user in (gail, ann)] == [True, False]
