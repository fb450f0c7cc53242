import pytest

from campaigns.models import Roll
from spells.models import SavedSpell
from tests.fixtures.cast import do
from tests.fixtures.rolls import SNARE

pytestmark = pytest.mark.django_db

LINE = {"effects": ["blast"], "form": "line", "size": 20, "range": "close", "potency": 2}


def test_a_quote_needs_no_character(api, ann):
    reply = api(ann).post("/spells/quote", LINE).json()
    assert (reply["difficulty"], reply["effects"], "control" in reply) == (12, {"blast": ["2 dice of damage"]}, False)


def test_a_quote_for_a_character(api, ann, brin):
    reply = api(ann).post("/spells/quote", SNARE | {"character": brin.pk, "skill": "soulsong"}).json()
    assert (reply["control"]["dice"], reply["control"]["keep"], round(reply["lash_chance"], 3)) == (6, 3, 0.69)
    assert api(ann).post("/spells/quote", LINE | {"character": brin.pk}).status_code == 422
    assert api(ann).post("/spells/quote", LINE | {"character": brin.pk, "what_if": True}).json()["price_to_learn"] == 30


@pytest.mark.parametrize(
    "change", [{"potency": 0}, {"potency": 31}, {"potency": True}, {"effects": []}, {"size": None}, {"form": "\0"}]
)
def test_a_malformed_spell_is_refused(api, ann, change):
    assert api(ann).post("/spells/quote", LINE | change).status_code == 422


def test_a_spell_is_saved_changed_cast_and_removed(api, ann, brin, dice):
    book = f"/characters/{brin.pk}/spells"
    page = f"{book}/{api(ann).post(book, SNARE | {'name': 'Snare'}).json()['id']}"
    changed = api(ann).put(page, SNARE | {"name": "Mending", "effects": ["heal"], "intent": "weal"}).json()
    assert (changed["difficulty"], changed["intent"], api(ann).get(book).json()) == (25, "weal", [changed])
    dice.queue(5, 4, 4, 1, 1, 1, 6, 2)
    roll = api(ann).post(f"{page}/cast", {"potency": 2}).json()
    assert (roll["label"], roll["total"], roll["cast"]["lash"], roll["healing"]) == ("Mending", 13, False, 8)
    assert (api(ann).delete(page).status_code, api(ann).get(book).json()) == (204, [])


def test_a_spell_whose_component_was_undone_stays_marked(api, web, ann, brin):
    do(ann, brin, type="award_xp", amount=14)
    bought = do(ann, brin, type="buy_component", component="effect:blast").receipt.entry
    book = f"/characters/{brin.pk}/spells"
    saved = api(ann).post(book, SNARE | {"name": "Thorn", "effects": ["blast"]}).json()
    assert saved["mark"] is None
    do(ann, brin, type="undo", entry=bought)
    assert "Cannot be cast.</b> Brin Underbough does not know the Blast Effect." in web(ann).get(f"{book}/").text
    assert api(ann).post(f"{book}/{saved['id']}/cast", {}).status_code == 422


def test_lash_suggests_the_eight_kinds(web, ann, brin):
    page = web(ann).post(f"/characters/{brin.pk}/spells/cast/", SNARE | {"faces": "111111"}, follow=True).text
    assert all(
        shown in page for shown in ("17 short", "Backlash Damage", "Revealing Signature", "Speed falls by 15 feet")
    )


def test_the_latest_spell_is_echoed_once(api, web, ann, brin):
    do(ann, brin, type="pick_talent", talent="arcane-echo")
    api(ann).post(f"/characters/{brin.pk}/cast", SNARE | {"faces": [6] * 6})
    assert "Echo it" in web(ann).get(f"/characters/{brin.pk}/spells/").text
    assert "Echoed, with no Control Roll" in web(ann).post(f"/characters/{brin.pk}/spells/echo/", follow=True).text
    assert api(ann).post(f"/characters/{brin.pk}/echo", {}).json()["problems"][0]["code"] == "echoed"
    assert Roll.objects.count() == 2


def test_a_full_spellbook_refuses(api, ann, brin, snare, settings):
    settings.LIMITS = {"spells": 1}
    assert api(ann).post(f"/characters/{brin.pk}/spells", SNARE | {"name": "Another"}).status_code == 422


def test_another_characters_spell_cannot_be_replaced(api, ben, corra, snare):
    assert api(ben).put(f"/characters/{corra.pk}/spells/{snare.pk}", SNARE | {"name": "Mine"}).status_code == 404
    assert str(SavedSpell.objects.get()) == "Bramble Snare"


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("what_if=on", "Transmute"),
        ("form=ray&range=close", "needs at least one Effect"),
        ("effects=bind&form=ray&range=close&size=20&targets=3&potency=5", "= 20"),
        ("effects=bind&form=cone&range=far&size=20", "<b>45 XP</b>"),
        ("effects=burn&form=x&range=y&skill=z", "no Magic skill called"),
        ("potency=99", "must be at most 30"),
    ],
)
def test_the_workshop_answers_any_choice(web, ann, brin, query, shown):
    assert shown in web(ann).get(f"/characters/{brin.pk}/spells/?{query}").text


def test_one_who_cannot_cast_may_still_try_spells(web, ben, corra):
    assert web(ben).get(f"/characters/{corra.pk}/spells/").text.count("Not known") == 19


def test_a_large_spellbook_takes_few_queries(api, web, campaign, ann, brin, django_assert_max_num_queries):
    for number in range(12):
        api(ann).post(f"/characters/{brin.pk}/spells", SNARE | {"name": f"<b>{number}</b>"})
    client = web(ann)
    with django_assert_max_num_queries(10):
        assert "&lt;b&gt;11&lt;/b&gt;" in client.get(f"/characters/{brin.pk}/spells/").text


def test_a_changed_spell_replaces_its_page_or_is_saved_beside_it(web, ann, brin, snare):
    url = f"/characters/{brin.pk}/spells/save/?edit={snare.pk}"
    assert 'value="Bramble Snare"' in web(ann).get(url).text
    web(ann).post(url, SNARE | {"name": "Briar", "replacing": "yes"})
    web(ann).post(url, SNARE | {"name": "Thistle"})
    assert [str(saved) for saved in SavedSpell.objects.all()] == ["Briar", "Thistle"]
