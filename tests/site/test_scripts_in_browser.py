"""What every page gets from the shared scripts, tried on the builder."""

from playwright.sync_api import expect

from characters import building, drafts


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
