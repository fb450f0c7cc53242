import pytest
from playwright.sync_api import expect

from common.events import ACCESS, publish
from tests.fixtures.cast import do

pytestmark = pytest.mark.each_database

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def expect_connection(page, state):
    expect(page.locator("html")).to_have_attribute("data-connection", state)


def expect_name(page, name):
    expect(page.locator("h1")).to_contain_text(name)


def test_a_sheet_follows_changes_lets_go_when_hidden_and_catches_up(visit, browser_errors, campaign, ann, gail, brin):
    page = visit(gail, brin.get_absolute_url())
    expect_connection(page, "open")
    do(ann, brin, type="rename", name="Brin the Live")
    expect_name(page, "Brin the Live")

    page.evaluate(HIDE, True)
    expect_connection(page, "idle")
    do(ann, brin, type="rename", name="Brin the Hidden")
    page.evaluate(HIDE, False)
    expect_name(page, "Brin the Hidden")

    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("Connection lost")
    do(ann, brin, type="rename", name="Brin the Missed")
    page.context.set_offline(False)
    expect_name(page, "Brin the Missed")
    expect(page.locator("#connection")).to_be_empty()
    browser_errors[:] = [error for error in browser_errors if "ERR_INTERNET_DISCONNECTED" not in error]

    campaign.members.filter(user=gail).delete()
    publish(campaign.topic, kind=ACCESS)
    expect(page.locator("#connection")).to_contain_text("no longer yours to see")


def test_the_party_screen_and_eight_sheets_all_load_save_and_update(visit, campaign, gail, brin):
    party = visit(gail, f"{campaign.get_absolute_url()}party/", phone=True)
    sheets = [party.context.new_page() for _ in range(8)]
    for page in sheets:
        page.goto(f"/characters/{brin.pk}/spend/")
    expect_connection(sheets[-1], "open")
    expect_connection(party, "shared")

    form = sheets[0].locator("form:has([value=award_xp])")
    form.locator("[name=amount]").fill("776")
    form.locator("[name=amount]").press("Enter")
    for page in (party, *sheets):
        expect(page.locator("#main")).to_contain_text("777")
