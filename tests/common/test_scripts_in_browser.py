"""What every page gets from the shared scripts, tried on the builder and the sheet."""

from playwright.sync_api import expect

from characters import building, drafts
from tests.fixtures.cast import do, sheet


def open_step(visit, user, step):
    character = building.begin(user, "blank")
    return character, visit(user, f"/characters/{character.pk}/build/{step}/")


def test_presses_behind_a_slow_reply_are_all_sent(visit, ann):
    character, page = open_step(visit, ann, "xp")
    held = []
    page.route("**/xp/", lambda route: route.continue_() if held else held.append(route))
    skills = ["Sneak", "Craft", "Might"]
    for skill in skills:
        page.get_by_role("button", name=f"Buy {skill} Rank 2").click()
    held[0].continue_()
    expect(page.locator("[data-figure='XP left']")).to_have_text("3")
    character.refresh_from_db()
    assert drafts.build_of(character).ranks == {"sneak": 2, "craft": 2, "might": 2}


def test_each_failure_is_shown_and_keeps_the_typing(visit, ann, browser_errors):
    _, page = open_step(visit, ann, "concept")
    answer, error = page.get_by_label("What shaped them?"), page.locator(".toast.error").last

    page.route("**/concept/", lambda route: route.fulfill(status=500), times=1)
    answer.fill("A flood")
    expect(error).to_contain_text("the server answered 500")

    page.route("**/concept/", lambda route: route.abort(), times=1)
    page.keyboard.type(", a fire")
    expect(error).to_contain_text("may not be saved")

    page.evaluate("document.dispatchEvent(new Event('emberwatch:refresh'))")
    expect(page.locator("html.busy")).to_have_count(0)

    page.context.clear_cookies(name="sessionid")
    page.keyboard.type(", a fall")
    expect(error).to_contain_text("You are signed out")
    expect(answer).to_have_value("A flood, a fire, a fall")
    expect(answer).to_be_focused()
    browser_errors.clear()


def test_a_drawer_has_its_own_forms_and_gives_the_focus_back(visit, ann, axe):
    _, page = open_step(visit, ann, "xp")
    address, link, drawer = page.url, page.get_by_role("link", name="Rank or Keep?"), page.locator("#drawer")
    link.press("Enter")
    drawer.get_by_label("Skill or Effect").select_option("sneak")
    expect(drawer).to_contain_text("Sneak 1 to 2")
    assert page.url == address
    axe(page)
    page.keyboard.press("Escape")
    expect(link).to_be_focused()


def test_a_double_click_counts_once_and_typing_outlives_a_live_update(visit, ann, brin):
    page = visit(ann, f"/characters/{brin.pk}/spend/")
    amount = page.get_by_label("XP to award")
    expect(page.locator("html")).to_have_attribute("data-connection", "open")
    amount.fill("7")
    do(ann, brin, type="award_xp", amount=15)
    expect(page.locator("[data-figure=Level]")).to_have_text("2")
    expect(amount).to_have_value("7")
    expect(amount).to_be_focused()
    page.get_by_role("button", name="Award XP").dblclick()
    expect(amount).to_have_value("")
    expect(page.locator("html.busy")).to_have_count(0)
    assert sheet(brin).character.xp_earned == 22
    page.locator(".toast").get_by_role("button", name="Undo").click()
    expect(page.locator(".toast")).to_contain_text("Und")
    expect(page.locator("html.busy")).to_have_count(0)
    assert sheet(brin).character.xp_earned == 15
