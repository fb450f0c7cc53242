"""A Lash, a lasting spell and a contest, between a player's phone and the GM's Table."""

from playwright.sync_api import expect

from tests.fixtures.browser import settled
from tests.fixtures.cast import do
from tests.fixtures.spellcasting import FUMBLED, ok

PHONE = {"width": 390, "height": 720}


def test_a_lash_and_a_zone_reach_both_screens(visit, fight, as_brin, ann, gail, brin, axe, dice):
    player = visit(ann, brin.get_absolute_url(), phone=True, viewport=PHONE)
    gm = visit(gail, fight.campaign.get_absolute_url())
    ok(as_brin.cast("blast", "zone", name="Briar pit", faces=FUMBLED, damage_faces=[6, 6]))
    expect(player.locator(".lash")).to_contain_text("A Lash waits for the GM")
    expect(gm.locator("#scene")).to_contain_text("2 rounds left")
    axe(player)
    gm.get_by_role("link", name="Choose the Lash").click()
    gm.get_by_label("What happens").fill("Thorns burst from her palm.")
    axe(gm)
    gm.get_by_role("button", name="Apply Reversal or Echo").click()
    expect(gm.locator("#log")).to_contain_text("Thorns burst from her palm.")
    expect(player.locator("#conditions")).to_contain_text("Disoriented")
    expect(player.get_by_role("button", name="Soak it")).to_be_visible()

    dice.queue(1, 1, 1, 1)
    player.get_by_role("link", name="Apply Briar pit").click()
    player.get_by_role("button", name="Send it").click()
    # 12 damage, less 4 from the four boxes that the wight spends.
    expect(gm.locator("#fight")).to_contain_text("12/20")


def test_a_warning_can_be_set_aside_from_its_toast(visit, campaign, ann, gail, brin):
    do(ann, brin, type="add_condition", condition="immobilized")
    gm = visit(gail, brin.get_absolute_url())
    gm.get_by_role("button", name="Defend").click()
    expect(gm.get_by_text("is Immobilized, and cannot Defend")).to_be_visible()
    settled(gm)
    gm.get_by_role("button", name="Do it anyway").click()
    expect(gm.get_by_role("button", name="Defending")).to_be_visible()
