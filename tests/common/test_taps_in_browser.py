"""One tap is one change, and nothing typed is lost, tried on the real pages."""

from playwright.sync_api import expect

from characters import drafts
from party import sessions
from tests.factories import CharacterFactory, DraftFactory
from tests.fixtures.browser import settled
from tests.fixtures.cast import do, sheet


def double_tap(page, control):
    """Two taps at one place, with time between them for the page to change under the finger."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(100)
    settled(page)


def test_a_double_tap_answers_one_row_and_a_later_tap_the_next(visit, campaign, gail, ann, brin):
    do(gail, brin, type="award_xp", amount=14)
    sessions.start(gail, campaign.pk)
    for skill in ("deception", "craft"):
        do(ann, brin, type="raise_skill", skill=skill)
    page = visit(gail, campaign.get_absolute_url())
    approve = page.get_by_role("button", name="Approve")
    double_tap(page, approve.first)
    expect(approve).to_have_count(1)
    approve.click()
    expect(approve).to_have_count(0)


def test_a_press_whose_reply_was_lost_counts_once(visit, ann, brin, browser_errors):
    page = visit(ann, f"/characters/{brin.pk}/spend/")
    expect(page.locator("html")).to_have_attribute("data-connection", "open")
    award = page.get_by_role("button", name="Award XP")
    page.get_by_label("XP to award").fill("7")
    settled(page)
    page.route("**/spend/", lambda route: (route.fetch(), route.abort()), times=1)
    award.click()
    expect(page.locator(".toast.error")).to_contain_text("count only once")
    settled(page)
    award.click()
    expect(page.locator(".toast p")).to_have_text("That was already saved, and counts once.")
    settled(page)
    assert sheet(brin).character.xp_earned == 7
    browser_errors.clear()


def test_nothing_moves_on_while_a_save_has_failed(visit, ann, browser_errors):
    draft = DraftFactory(owner=ann, like="brin")
    page = visit(ann, f"/characters/{draft.pk}/build/review/")
    earned = page.get_by_label("XP already earned")
    earned.fill("52.5")
    page.get_by_role("button", name="Finish").click()
    expect(page.locator(".toast.error").first).to_contain_text("“XP already earned in play” must be a whole number.")
    expect(page.locator(".field-error")).to_have_text("This must be a whole number.")
    settled(page)
    expect(earned).to_have_value("52.5")
    draft.refresh_from_db()
    assert draft.is_draft

    earned.fill("52")
    page.get_by_role("link", name="Instincts").first.click()
    page.wait_for_url("**/instincts/")
    page.route("**/instincts/", lambda route: route.fulfill(status=502), times=1)
    page.get_by_role("radio", name="Curiosity 0").check()
    expect(page.locator(".toast.error")).to_contain_text("502")
    page.get_by_role("link", name="Next").click()
    page.wait_for_url(lambda url: "instincts" not in url)
    draft.refresh_from_db()
    assert (drafts.build_of(draft).earned_xp, drafts.build_of(draft).instincts["curiosity"]) == (52, 0)
    browser_errors.clear()


def test_a_closed_drawer_opens_as_it_was_left(visit, campaign, gail):
    CharacterFactory(campaign=campaign)
    page = visit(gail, f"/campaigns/{campaign.pk}/sessions/")
    opener, recap = page.get_by_role("link", name="Record"), page.get_by_label("Recap")
    opener.click()
    recap.fill("They found the ford.")
    page.mouse.click(5, 400)
    expect(recap).to_be_hidden()
    opener.click()
    expect(recap).to_have_value("They found the ford.")


def test_messages_and_the_top_bar_follow_what_is_true(visit, ann, brin, browser_errors):
    page = visit(ann, brin.get_absolute_url())
    page.route("**/rest/", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Rest", exact=True).click()
    expect(page.locator(".toast.error")).to_contain_text("cannot be reached")
    do(ann, brin, type="lose_hp", amount=1)
    expect(page.locator(".toast.error")).to_have_count(0)
    browser_errors.clear()

    page.goto("/accounts/settings/")
    page.get_by_label("Name at the table").fill("Annie")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("banner")).to_contain_text("Annie")
