"""What gear, kits, Conditions and bargains add to a roll, and what comes of a bargain that is declined."""

import pytest

from tests.fixtures.spellcasting import codes, ok


@pytest.mark.parametrize(("condition", "dice"), [("fortified", 9), ("weakened", 3)])
def test_a_boon_or_bane_to_might_counts_in_a_punch(as_corra, condition, dice):
    after = ok(as_corra.act("add_condition", condition=condition, aspect="might", severity=3))["sheet"]
    assert [each["dice"] for each in after["attacks"] if each["key"] == "unarmed"] == [dice]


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
