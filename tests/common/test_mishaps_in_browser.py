"""The Back button, an expired sign-in, the keyboard and a vanishing player, tried on the pages used at the table."""

from playwright.sync_api import expect

from party import membership
from tests.fixtures.browser import settled
from tests.fixtures.cast import do, sheet
from tests.fixtures.clients import PASSWORD


def test_back_gives_a_whole_current_page_and_never_a_sheet_after_signing_out(visit, ann, brin):
    page = visit(ann, "/compendium/talents/")
    page.get_by_role("searchbox").fill("Armored")
    expect(page.locator("#main")).not_to_contain_text("Aquatic")
    page.locator("#main").get_by_role("link", name="Armored").first.click()
    expect(page.get_by_role("heading", level=1, name="Armored")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("Armored")
    expect(page.get_by_role("banner")).to_be_visible()

    do(ann, brin, type="award_xp", amount=14)
    page.goto(brin.get_absolute_url())
    page.get_by_role("link", name="Grow").click()
    page.get_by_role("link", name="Spend XP", exact=True).click()
    page.get_by_role("button", name="Buy Deception 2 for 4 XP").click()
    expect(page.locator('[data-figure="XP to spend"]')).to_have_text("11")
    page.go_back()
    page.go_back()
    expect(page.get_by_role("link", name="Play", exact=True)).to_have_attribute("aria-current", "page")
    expect(page.locator('[data-figure="XP to spend"]')).to_have_text("11")

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Password")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("Underbough")


def test_damage_after_the_sign_in_expired_or_was_renewed_and_a_refusal(visit, ann, brin):
    page = visit(ann, brin.get_absolute_url())
    amount, error = page.get_by_label("Points of damage or healing"), page.locator(".toast.error").last
    damage = page.get_by_role("button", name="Damage", exact=True)
    amount.evaluate("field => field.removeAttribute('max')")  # So that it is the server that refuses.
    amount.fill("9999999")
    damage.click()
    expect(error).to_contain_text("100")
    expect(amount).to_have_value("9999999")

    amount.fill("7")
    page.context.clear_cookies(name="sessionid")
    damage.click()
    expect(error).to_contain_text("signed out")
    expect(error).to_contain_text("not saved")
    expect(amount).to_have_value("7")
    expect(page.get_by_label("Password")).to_have_count(0)
    assert sheet(brin).hp.current == 20

    other = page.context.new_page()
    other.goto(page.url)
    other.locator("[name=username]").fill("ann")
    other.get_by_label("Password").fill(PASSWORD)
    other.get_by_label("Password").press("Enter")
    expect(other.get_by_role("heading", level=1)).to_contain_text("Brin")
    damage.click()
    expect(error).to_contain_text("not saved, because your sign-in changed")
    expect(amount).to_have_value("7")
    settled(page)
    damage.click()
    expect(page.locator("#main [data-figure=HP]")).to_have_text("13")


def test_caret_focus_and_scroll_outlast_an_autosave_a_live_update_and_five_presses(visit, api, ann, brin):
    page = visit(ann, f"/characters/{brin.pk}/story/", phone=True)
    expect(page.locator("html")).to_have_attribute("data-connection", "open")
    notes = page.get_by_label("Notes for you and the GM")
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        notes.fill("The door")
        for _ in "door":
            page.keyboard.press("ArrowLeft")
    settled(page)
    scrolled = page.evaluate("scrollY")
    do(ann, brin, type="lose_hp", amount=3)
    expect(page.locator("#main [data-figure=HP]")).to_have_text("17")
    page.keyboard.type("red ")
    expect(notes).to_have_value("The red door")
    assert page.evaluate("scrollY") == scrolled > 0

    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("button", name="HP").click()
    page.get_by_role("link", name="Take a hit").click()
    more = page.get_by_role("button", name="Damage: one more")
    more.focus()
    for _ in range(5):
        page.keyboard.press("Enter")
    expect(page.get_by_role("spinbutton", name="Soak boxes to commit")).to_have_value("2")
    expect(page.locator("#drawer [name=amount]")).to_have_value("5")
    expect(more).to_be_focused()


def test_a_leaver_and_a_deleted_character_go_from_the_gms_open_screen(
    visit, api, campaign, gail, ann, ben, brin, corra
):
    api(ben).post(f"/characters/{corra.pk}/rolls", {"dice": 3})
    page = visit(gail, campaign.get_absolute_url())
    expect(page.locator("html")).to_have_attribute("data-connection", "open")
    expect(page.locator("article[id^=card-]")).to_have_count(2)
    api(ben).delete(f"/characters/{corra.pk}")
    expect(page.locator(f"#card-{corra.pk}")).to_have_count(0)
    membership.leave(ann, campaign.pk)
    expect(page.locator(f"#card-{brin.pk}")).to_have_count(0)
    page.get_by_role("link", name="All rolls").click()
    expect(page.locator("#main")).to_contain_text("Corra Flint")
