"""From an award to a finished level-up, on a phone."""

from playwright.sync_api import expect

from tests.fixtures.cast import do, sheet


def test_from_an_award_to_a_finished_level_up(visit, axe, api, campaign, gail, ann, brin):
    do(ann, brin, type="pick_talent", talent="armored")
    page = visit(ann, brin.get_absolute_url(), phone=True)
    expect(page.locator("html[data-connection=open]")).to_be_attached()
    api(gail).post(f"/campaigns/{campaign.pk}/sessions", {"hours": 5})

    def tap(name, role="button", *, then):
        page.get_by_role(role, name=name).first.tap()
        expect(page.locator("html.busy")).to_have_count(0)
        expect(page.get_by_role("heading", name=then)).to_be_in_viewport(ratio=1)

    tap("Pick now", "link", then="Raise an Instinct")
    tap("Protection", then="Choose a Talent")
    expect(page.locator("#talents-armored")).to_have_count(0)
    expect(page.locator("#talents-again")).to_contain_text("Leads to Grit Your Teeth")
    tap("Take Again", then="Choose a Talent")
    tap("Take Grit Your Teeth", then="Did an Instinct shift?")
    page.get_by_label("Raise Kinship").tap()
    page.get_by_label("Lower Curiosity").tap()
    tap("Shift", then="16 XP to spend")
    expect(page.locator("#good-buys button").first).to_be_in_viewport()
    axe(page)
    tap("Buy Fortitude", then="XP to spend")
    tap("Done", "link", then="What changed")
    for change in ("Level 1 → 2", "Talent gained Grit Your Teeth", "Curiosity 4 → 3", "Fortitude Rank 3 → 4"):
        expect(page.locator("#changes")).to_contain_text(change)
    assert sheet(brin).character.pending.total == 0
