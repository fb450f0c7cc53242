import pytest
from playwright.sync_api import expect

from characters import building, drafts
from characters.access import seat_at
from characters.models import Character
from party import campaign_setup
from tests.factories import DraftFactory

pytestmark = pytest.mark.django_db


def test_a_guided_draft_by_api_finishes_with_its_spells(api, ann):
    client = api(ann)
    roles = {role["key"]: role["casts"] for role in client.get("/roles").json()["items"]}
    assert (roles["healer"], roles["envoy"]) == (True, False)
    draft = client.post("/drafts", {"start": "guided", "role": "healer"}).json()
    assert (draft["problems"], draft["advice"]) == ([], [])
    assert client.post(f"/drafts/{draft['id']}/finish").status_code == 201
    assert Character.objects.get().spells.count() == 3
    assert client.post("/drafts", {"start": "guided", "role": "wizard"}).status_code == 422


def test_a_whole_build_brings_its_spells(api, ann):
    client = api(ann)
    oriel = next(one for one in client.get("/ready-made").json() if one["key"] == "oriel")
    assert client.post("/characters", oriel["build"]).status_code == 201
    assert Character.objects.get().spells.count() == 3


def test_a_ready_made_character_is_whole_without_the_starter_talents(ann, campaign):
    campaign.house_rules = campaign.rules.but(starter_talents=False).model_dump(mode="json")
    campaign.save()
    draft = building.begin(ann, "maud", type(campaign).objects.get(pk=campaign.pk))
    state = building.finish(ann, draft.pk).state
    assert [taken.talent.source for taken in state.talents] == ["book"] * 4


def test_the_review_advises_and_keeps_unshared_sheets_private(web, ann, gail, campaign):
    draft = DraftFactory(owner=ann, like="brin", campaign=campaign)
    for shared in (False, True):
        campaign_setup.edit(gail, campaign.pk, campaign_setup.CampaignEdit(share_sheets=shared))
        page = web(ann).get(f"/characters/{draft.pk}/build/review/").text
        assert "You have no rank in Magical" in page
        assert "talking, locks and traps" in page
        # Only Corra, who is another player's, covers it.
        assert ("close combat" in page) != shared


def test_a_caster_saves_and_drops_a_spell_in_the_builder(web, ann):
    draft = DraftFactory(owner=ann, like="brin")
    url, spell = f"/characters/{draft.pk}/build/magic/", {"effect": "heal", "form": "ray", "range": "close"}
    for name in ("Hum", "Song"):
        web(ann).post(url, {"do": "save_spell", "name": name, "potency": 2, **spell})
    assert web(ann).post(url, {"do": "save_spell", "name": "Bad", "potency": "x", **spell}).status_code == 422
    assert (
        "Heal, Ray, Close, Potency 2. Lash" in web(ann).post(url, {"do": "drop_spell", "name": "Hum"}, follow=True).text
    )
    assert [one.name for one in drafts.build_of(seat_at(ann, draft.pk).character).spells] == ["Song"]


def test_seven_taps_lead_from_the_front_page_to_a_first_roll(visit, axe):
    page = visit(None, phone=True)
    page.get_by_role("link", name="Start building").click()
    for answer in ("Otter", "Healer", "To keep friends together"):
        page.get_by_text(answer, exact=True).click()
    axe(page)
    page.get_by_role("button", name="Make my character").click()
    expect(page.locator("#reasons")).to_contain_text("Kinship 4")
    expect(page.locator("#outlook")).to_contain_text("Knit Wounds")
    axe(page)
    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Staff (arcane)").first.click()
    expect(page.locator(".tray")).to_be_visible()
