import pytest
from playwright.sync_api import expect

from characters import building, drafts
from characters.access import seat_at
from characters.models import Character
from rules.emberwatch.creation.ready_made import READY_MADE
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


def test_the_review_advises_and_shows_what_the_whole_party_lacks(web, ann, ben, campaign):
    draft = DraftFactory(owner=ann, like="brin", campaign=campaign)
    review = f"/characters/{draft.pk}/build/review/"
    page = web(ann).get(review).text
    assert "You have no rank in Magical" in page
    # Corra covers close combat. Her sheet is not shared, so she is not named.
    assert "Someone for talking, locks and traps<" in page
    assert "Corra" not in page
    assert "Brings locks and traps" in web(ann).get(f"/characters/new/guided/?campaign={campaign.pk}").text
    DraftFactory(owner=ben, campaign=campaign, choices={"spread": {"burglary": 4}})
    assert "Someone for talking<" in web(ann).get(review).text


def test_a_caster_saves_changes_and_drops_whole_spells_in_the_builder(web, ann):
    draft = building.begin(ann, "oriel")
    drafts.edit_draft(ann, draft.pk, lambda build, seat: build.but(spells=()))
    client, base = web(ann), f"/characters/{draft.pk}/build/"
    effects = [key.partition(":")[2] for key in READY_MADE["oriel"].build.components if key.startswith("effect")][:2]
    storm = {"name": "Storm", "effects": effects, "form": "burst", "size": 15, "range": "close", "potency": 2}

    def spells():
        return {one.name: one for one in drafts.build_of(seat_at(ann, draft.pk).character).spells}

    client.post(f"{base}spell/", storm | {"intent": "woe"})
    assert (spells()["Storm"].effects, spells()["Storm"].size, spells()["Storm"].intent) == (tuple(effects), 15, "woe")
    for bad in ({"potency": 3}, {"name": " "}, {"name": "Other", "potency": "x"}, {"name": "Other", "effects": []}):
        assert client.post(f"{base}spell/", storm | bad).status_code == 422
    client.post(f"{base}spell/", storm | {"edit": "Storm", "name": "Gale", "potency": 3})
    client.post(f"{base}spell/", storm | {"edit": "Gale", "name": "Breeze", "potency": 1, "as_new": "on"})
    assert {name: one.potency for name, one in spells().items()} == {"Gale": 3, "Breeze": 1}
    client.post(f"{base}magic/", {"do": "drop_spell", "name": "Gale"})
    building.finish(ann, draft.pk)
    assert [one.spell.name for one in draft.spells.all()] == ["Breeze"]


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
