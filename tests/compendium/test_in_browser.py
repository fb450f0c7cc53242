from playwright.sync_api import expect

from tests.factories import SAMPLES
from tests.fixtures.cast import do
from tests.fixtures.homebrew import brew


def test_a_pasted_talent_gains_a_modifier_is_taken_at_a_level_up_and_shows_in_a_roll(visit, axe, ann, brin):
    do(ann, brin, type="pick_talent", talent="armored")
    do(ann, brin, type="award_xp", amount=15)

    page = visit(ann, "/compendium/library/import/")
    page.get_by_label("Paste a list").fill((SAMPLES / "talents.txt").read_text(encoding="utf-8"))
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#unplaced")).to_contain_text("Line 1")
    axe(page)
    page.get_by_label("Burrower’s Sense: +1 Keep on Awareness").check()
    page.get_by_role("button", name="Save to my library").click()
    expect(page.locator(".toast")).to_contain_text("5 new")

    page.get_by_role("link", name="Edit Burrower’s Sense").click()
    row = page.get_by_role("group", name="Modifier 2")
    row.get_by_label("Modifier", exact=True).select_option(label="Dice on a skill: Awareness")
    row.get_by_label("By").fill("2")
    axe(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("+2D on Awareness")).to_be_visible()

    page.goto(page.url.partition("/compendium/")[0] + brin.get_absolute_url())
    page.get_by_role("link", name="Pick now").click()
    page.get_by_role("link", name="2 Talents").click()
    page.get_by_label("Search Talents").fill("burrow")
    page.get_by_role("button", name="Take Burrower’s Sense").click()
    expect(page.locator(".toast")).to_contain_text("Took the Talent Burrower’s Sense")

    page.get_by_role("link", name="Play", exact=True).click()
    page.locator("a[href$='skill=awareness']").click()
    page.locator("#drawer").get_by_label("Underground").check()
    page.locator("#drawer").get_by_role("button", name="Curiosity").click()
    result = page.locator("#drawer .card.accent")
    # Awareness 4, Curiosity 4 and the Talent's 2, at Keep 4 and the Talent's 1.
    expect(result.locator(".die")).to_have_count(10)
    expect(result).to_contain_text("Burrower’s Sense 2")
    expect(result).to_contain_text("Burrower’s Sense 1")


def test_a_counter_is_spent_and_an_update_accepted_on_a_phone(visit, axe, ann, brin):
    brew(ann, "Second Wind", counters=[{"name": "Uses", "maximum": 1}])
    do(ann, brin, type="pick_talent", talent="second-wind")
    brew(ann, "Second Wind", replacing="second-wind", counters=[{"name": "Uses", "maximum": 3}])

    page = visit(ann, f"/characters/{brin.pk}/talents/", phone=True, dark=True)
    uses = page.locator("[data-figure='Second Wind Uses']")
    axe(page)
    page.get_by_role("button", name="Use", exact=True).click()
    expect(uses).to_have_text("0/1")
    page.get_by_role("button", name="Update Second Wind").click()
    expect(uses).to_have_text("2/3")
    page.get_by_role("button", name="Reset").click()
    expect(uses).to_have_text("3/3")


def test_the_lists_are_accessible(visit, axe, gail, campaign):
    axe(visit(None, "/compendium/?q=shield"))
    axe(visit(gail, f"/campaigns/{campaign.pk}/library/?q=armored"))
