import re

import pytest
from django.core.exceptions import PermissionDenied

from characters import approvals, building, drafts, prose
from characters.access import seat_at
from characters.models import Character
from characters.views.builder.steps import STEPS
from compendium import library
from compendium.kinds import GEAR, TALENT
from rules.emberwatch.book import Book
from rules.emberwatch.creation.build import Build
from rules.emberwatch.creation.checks import review
from rules.emberwatch.talents.talent import Talent
from rules.emberwatch.wealth.items import Item
from tests.factories import DraftFactory
from tests.fixtures.cast import sample, sheet

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true", "HX-Target": "main"}


@pytest.fixture
def draft(ann):
    return DraftFactory(owner=ann, like="brin")


def url(character, step):
    return f"/characters/{character.pk}/build/{step}/"


def stored(character):
    return drafts.build_of(Character.objects.get(pk=character.pk))


def seen(page):
    return dict(re.findall(r'name="(\w+_seen)" value="([^"]*)"', page.text))


def test_start_building_makes_a_guest_with_a_draft(client):
    page = client.post("/characters/new/", follow=True)
    assert Character.objects.get().owner.is_guest
    assert "Give your character a name." in page.text


@pytest.mark.parametrize("start", ["blank", "random", "oriel"])
def test_every_step_opens_within_ten_queries(web, ann, campaign, start, django_assert_max_num_queries):
    character, client = building.begin(ann, start, campaign), web(ann)
    for step in STEPS:
        with django_assert_max_num_queries(10):
            assert client.get(url(character, step)).status_code == 200


def test_a_purchase_shows_its_odds_and_answers_with_the_new_figures(web, ann):
    character = DraftFactory(owner=ann, choices={"instincts": {"curiosity": 2}, "spread": {"sneak": 4}})
    page = web(ann).post(url(character, "xp"), {"do": "purchase", "rank": "fortitude=2"}, headers=HTMX)
    assert 'data-figure="HP">15<' in page.text
    assert "4 to 5 for 10 XP: with Curiosity 2, Standard goes from 31% to 42%" in page.text


def test_an_illegal_draft_is_saved_but_cannot_be_finished(web, ann, draft):
    web(ann).post(url(draft, "instincts"), {"do": "instincts", "aggression": 4})
    refusal = web(ann).post(url(draft, "finish"), headers=HTMX)
    assert (refusal.status_code, refusal.text) == (422, "Take back 4 Instinct points: they must total 15.")
    assert stored(draft).instincts["aggression"] == 4
    assert web(ann).get(f"/characters/{draft.pk}/build/").url == url(draft, "instincts")


def test_earned_xp_and_a_weapons_damage_type_reach_the_sheet(web, ann, draft):
    web(ann).post(url(draft, "review"), {"do": "earned_xp", "earned_xp": 35})
    web(ann).post(url(draft, "gear"), {"do": "damage_type", "weapon": "wand", "damage_type": "ice"})
    assert web(ann).post(url(draft, "finish")).url == f"/characters/{draft.pk}/"
    state = sheet(draft).character
    assert (state.level, state.xp_unspent, state.items[0].damage_type) == (3, 36, "ice")


@pytest.mark.parametrize("answer, earned", [(approvals.approve, 1200), (approvals.decline, 0)])
def test_in_a_campaign_earned_xp_waits_for_the_gm(web, ann, gail, campaign, answer, earned):
    draft = DraftFactory(owner=ann, like="brin", campaign=campaign)
    page = web(ann).post(url(draft, "review"), {"do": "earned_xp", "earned_xp": 1200}, follow=True)
    assert "The GM must approve" in page.text
    assert "1,200 XP already earned" in web(ann).post(url(draft, "finish"), follow=True).text
    assert sheet(draft).character.xp_earned == 0
    request = draft.approvals.get()
    with pytest.raises(PermissionDenied):
        approvals.approve(ann, draft.pk, request.pk)
    answer(gail, draft.pk, request.pk)
    assert (sheet(draft).character.xp_earned, sheet(draft).character.xp_unspent) == (earned, earned + 1)


def test_the_gms_own_earned_xp_needs_no_approval(gail, campaign):
    seat = building.create(gail, Build(**sample("brin"), earned_xp=35), campaign_id=campaign.pk)
    assert (seat.state.level, seat.waiting) == (3, [])


def test_xp_that_waits_for_the_gm_meets_no_prerequisite(ann, campaign):
    veteran = Talent(key="veteran", name="Veteran", requires=("level:3",))
    book, build = Book(talents={"veteran": veteran}), Build(**sample("brin") | {"talents": [{"talent": "veteran"}]})
    seat = seat_at(ann, DraftFactory(owner=ann, campaign=campaign).pk)
    assert not review(build.but(earned_xp=35), book).problems
    assert review(drafts.as_it_starts(build.but(earned_xp=35), seat), book).problems


@pytest.mark.parametrize(
    "faces, total", [("", "5 + 4 + 3 = 12"), ("42613", "6 + 4 + 3 + 2 = 15"), ("7", "5 + 4 + 3 = 12")]
)
def test_the_dice_lesson_keeps_one_more_die_for_a_six(web, ann, draft, faces, total):
    assert total in web(ann).get(url(draft, "instincts"), {"dice": faces}).text


def test_a_second_click_on_drop_takes_no_second_talent(web, ann, draft):
    for _ in range(2):
        web(ann).post(url(draft, "talents"), {"do": "held_talent", "held": "0-arcane-sense", "drop": ""})
    assert [pick.talent for pick in stored(draft).talents] == ["arcane-charm", "adaptive-defense"]


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"do": "concept", "name": "x" * 201},
        {"do": "concept", "name": "Nul\0"},
        {"do": "concept", "name": "Fine", "shaped": "Nul\0"},
        {"do": "species", "size": "vast"},
        {"do": "instincts", "kinship": "9" * 5000},
        {"do": "purchase", "rank": "juggling=2"},
        {"do": "purchase", "keep": "sneak"},
        {"do": "take_talent", "talent": "nothing\0"},
        {"do": "gear", "take": "tower"},
        {"do": "components", "components": "effect:burn"},
        {"do": "earned_xp", "earned_xp": "-1"},
    ],
)
def test_bad_input_is_refused_and_changes_nothing(web, ann, draft, form):
    before = stored(draft)
    assert web(ann).post(url(draft, "concept"), form, headers=HTMX).status_code == 422
    assert stored(draft) == before


def test_a_refusal_without_javascript_keeps_what_was_typed(web, ann, draft):
    page = web(ann).post(url(draft, "concept"), {"do": "concept", "name": '"<b>', "personal_items": "A shell\n" * 21})
    assert page.status_code == 422
    assert "can have at most 20" in page.text
    assert 'value="&#34;&lt;b&gt;"' in page.text
    assert page.text.count("A shell") == 21


def test_an_old_tab_neither_undoes_nor_overwrites_an_answer(web, ann, draft):
    client = web(ann)
    old_tab = {"do": "concept", "name": "Brin", **seen(client.get(url(draft, "concept")))}
    original = prose.readable(seat_at(ann, draft.pk))["drives"].text
    client.post(url(draft, "concept"), old_tab | {"drives": "From the phone"})
    assert client.post(url(draft, "concept"), old_tab | {"drives": original}).status_code == 302
    clash = client.post(url(draft, "concept"), old_tab | {"drives": "From the laptop"})
    assert clash.status_code == 422
    assert "From the phone" in clash.text and "From the laptop" in clash.text
    assert prose.readable(seat_at(ann, draft.pk))["drives"].text == "From the phone"


def test_session_zero_shows_the_hook_and_uses_the_house_rules(web, ann, gail, sam, campaign):
    campaign.tone, campaign.house_rules = "Moody and damp", {"starter_talents": False}
    campaign.save()
    assert "Moody and damp" in web(ann).post(f"/characters/new/?campaign={campaign.pk}", follow=True).text
    character = campaign.characters.get(ledger=None)
    assert "Quills" not in web(ann).get(url(character, "talents"), {"q": "quill"}).text
    assert "still being built" in web(gail).get(url(character, "skills")).text
    assert web(gail).post(url(character, "concept"), {"do": "concept", "name": "Mine"}).status_code == 403
    assert web(sam).post(f"/characters/new/?campaign={campaign.pk}").status_code == 404


def test_the_species_step_suggests_talents(web, ann, draft):
    assert "Quills" in web(ann).get(url(draft, "species")).text


def test_a_draft_by_api(api, ann):
    client = api(ann)
    path = f"/drafts/{client.post('/drafts', {}).json()['id']}"
    client.patch(path, {"name": "Łucja", "method": "advanced"})
    draft = client.patch(path, {"ranks": {"fortitude": 3}}).json()
    assert (draft["build"]["name"], draft["left"]["xp"], draft["hp"]) == ("Łucja", 190, 20)
    assert {"code": "size_missing", "message": "Choose a size.", "place": "species"} in draft["problems"]
    assert client.post(f"{path}/finish", {}).status_code == 422
    assert client.post(f"{path}/fill", {}).json()["problems"] == []
    assert client.post(f"{path}/finish", {}).json()["name"] == "Łucja"
    assert client.patch(path, {"name": "Late"}).status_code == 422


def test_homebrew_is_offered_and_named_once_it_is_gone(web, ann, django_assert_max_num_queries):
    library.save(ann, GEAR, Item(key="sling", name="Sling", kind="weapon", skill="ranged", cost=8, dice=3, keep=3))
    library.save(ann, TALENT, Talent(key="lucky", name="Lucky"))
    character, client = building.begin(ann, "blank"), web(ann)
    assert 'aria-label="Take Sling"' in client.get(url(character, "gear")).text
    client.post(url(character, "gear"), {"do": "gear", "take": "sling"})
    client.post(url(character, "talents"), {"do": "take_talent", "talent": "lucky"})
    for step in ("gear", "talents"):
        with django_assert_max_num_queries(10):
            assert "No longer on offer" not in client.get(url(character, step)).text
    library.delete(ann, GEAR, "sling")
    library.delete(ann, TALENT, "lucky")
    for step in ("gear", "talents"):
        assert "No longer on offer" in client.get(url(character, step)).text
    client.post(url(character, "gear"), {"do": "gear", "drop": "sling"})
    assert stored(character).weapons == ()
