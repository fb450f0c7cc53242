from playwright.sync_api import expect

from rules.emberwatch.combat.bestiary import TYPICAL
from tests.factories import CampaignFactory
from tests.fixtures.browser import settled


def test_a_new_gm_gets_from_an_empty_campaign_to_a_fair_fight_in_three_taps(visit, gail, axe):
    campaign = CampaignFactory(gm__user=gail)
    page = visit(gail, f"/campaigns/{campaign.pk}/")
    page.get_by_role("button", name="Add four ready-made characters").click()
    page.get_by_role("button", name="Fair").click()
    expect(page.locator(".verdict")).to_have_text("Fair")
    axe(page)
    page.get_by_role("button", name="Start this fight").click()
    expect(page.get_by_text("in wait")).to_be_visible()
    page.goto(page.url.split("/campaigns/")[0] + f"/campaigns/{campaign.pk}/prep/")
    page.get_by_role("link", name="Write one").click()
    page.get_by_label("Start from a").select_option("boss")
    expect(page.locator("[name='attack0.dice']")).to_have_value(str(TYPICAL["boss"].at(1).attacks[0].dice))
    settled(page)
    page.locator("[name='attack0.dice']").fill("1")
    expect(page.locator("#threats").get_by_text("Down 0%")).to_have_count(4)
