from playwright.sync_api import expect

from characters import collection
from party import campaign_setup
from tests.factories import CharacterFactory, DraftFactory
from tests.fixtures.cast import do
from tests.fixtures.party import CAMPAIGN_TABS


def test_queries_do_not_grow_with_the_party(
    web, ben, gail, campaign_url, campaign, brins_request, django_assert_max_num_queries
):
    for _ in range(10):
        CharacterFactory(owner=ben, like="corra", campaign=campaign)
        DraftFactory(owner=ben, campaign=campaign)
    client = web(gail)
    for tab in (*CAMPAIGN_TABS, "sessions/record/"):
        with django_assert_max_num_queries(10):
            assert client.get(campaign_url + tab).status_code == 200


def test_a_player_sees_what_sharing_allows(web, ann, gail, campaign_url, campaign, corra):
    for shared in (False, True, False):
        campaign_setup.edit(gail, campaign.pk, campaign_setup.CampaignEdit(share_sheets=shared))
        assert (f"{corra.name}: HP" in web(ann).get(campaign_url).text) == shared


def test_a_deleted_character_leaves_the_screen(web, ben, gail, campaign_url, corra, first_session):
    assert corra.pk in web(gail).get(campaign_url).text
    collection.delete(ben, corra.pk)
    assert corra.pk not in web(gail).get(campaign_url).text
    assert [
        web(gail).get(campaign_url + tab).status_code for tab in ("sessions/", f"sessions/{first_session.pk}/")
    ] == [200] * 2


def test_a_gm_runs_a_session_from_the_table(visit, axe, ann, ben, gail, campaign_url, brin, corra):
    do(gail, brin, type="award_xp", amount=10)
    page = visit(gail, f"{campaign_url}party/")
    expect(page.locator("html[data-connection=open]")).to_be_attached()
    page.get_by_role("button", name="Bring level with the party").click()
    expect(page.get_by_text("XP behind")).to_have_count(0)
    page.get_by_role("link", name="Table").click()
    page.get_by_role("button", name="Start a session").click()
    expect(page.get_by_text("Session 1 is running")).to_be_visible()
    do(ann, brin, type="raise_skill", skill="fortitude")
    expect(page.locator("#queue")).to_be_visible()
    axe(page)
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(f"#card-{brin.pk}")).to_contain_text("25/25")
    page.get_by_role("link", name="End the session").click()
    page.get_by_label("Hours").fill("4")
    expect(page.locator("#preview")).to_contain_text("13 XP")
    collection.delete(ben, corra.pk)
    expect(page.locator(f"#card-{corra.pk}")).to_have_count(0)
    page.get_by_role("button", name="Award to everyone").click()
    expect(page.locator(".toast").last).to_contain_text(f"Skipped {corra.name} (deleted)")
    expect(page.locator(f"#card-{brin.pk}")).to_contain_text("Level 2")
