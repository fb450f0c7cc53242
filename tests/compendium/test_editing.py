import pytest

from compendium.forms import GearEditor, TalentEditor
from compendium.kinds import GEAR, TALENT, card_for
from compendium.library import own_entries
from compendium.packs import read_pack
from rules.emberwatch.wealth.items import ITEMS
from tests.factories import SAMPLES
from tests.fixtures.homebrew import brew

PACK = read_pack((SAMPLES / "pack-v1.json").read_bytes())
NEW_TALENT = "/compendium/library/talents/new/"


def as_sent(editor, **changes):
    """What a browser sends for the editor as it is shown."""
    forms = [editor.form, *(form for formset in editor.formsets for form in (formset.management_form, *formset))]
    return {field.html_name: field.value() for form in forms for field in form if field.value() is not None} | changes


@pytest.mark.sweep
def test_the_form_gives_back_every_talent_unchanged():
    talents = [*TALENT.book.values(), *TALENT.starter.values(), *PACK.talents]
    known = {talent.key: card_for(talent) for talent in talents}
    for talent in talents:
        editor = TalentEditor(as_sent(TalentEditor(None, talent, known)), talent, known)
        assert editor.is_valid(), talent.name
        assert editor.value == talent.but(source="homebrew")


@pytest.mark.sweep
def test_the_form_gives_back_every_item_unchanged():
    for item in (*ITEMS.values(), *PACK.gear):
        editor = GearEditor(as_sent(GearEditor(None, item)), item)
        assert editor.is_valid(), item.name
        assert set(editor.value.tags) == set(item.tags)
        assert editor.value.but(tags=item.tags) == item.but(source="homebrew", key=f"one-off:{item.key}")


def test_a_talent_is_made_from_the_form(web, ann):
    fields = {"modifiers-0-what": "skill_dice:sneak", "modifiers-0-amount": 2, "modifiers-0-when": "at night"}
    fields |= {"counters-0-name": "Uses", "counters-0-maximum": 3, "counters-0-resets": "rest"}
    web(ann).post(NEW_TALENT, as_sent(TalentEditor(None, None, {}), name="Prowl", requires="armored", **fields))
    talent = own_entries(ann, TALENT)["prowl"]
    assert (talent.modifiers[0].text, talent.requires) == ("+2D on Sneak (at night)", ("armored",))
    assert (talent.counters[0].maximum, talent.counters[0].resets) == (3, "rest")


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"requires": "Nonesuch"}, "no Talent called “Nonesuch”"),
        ({"name": "IRON HIDE"}, "already has IRON HIDE"),
        ({"modifiers-0-what": "soak:", "modifiers-0-amount": 0}, "other than 0"),
        ({"modifiers-0-what": "soak:", "modifiers-0-amount": 10**30}, "less than or equal to 99"),
        ({"modifiers-0-what": "resistance:choice", "choice": "core-skill"}, "nothing of that kind is chosen"),
        ({"counters-0-name": "Uses", "counters-1-name": "Uses"}, "same name"),
        ({"tags": ",".join(map(str, range(31)))}, "at most 30"),
        ({"name": "a\0b"}, "Null characters"),
        ({"modifiers-TOTAL_FORMS": 10**9}, "at most 20"),
        ({"modifiers-INITIAL_FORMS": 9, "counters-TOTAL_FORMS": "x"}, "missing or has been tampered"),
    ],
)
def test_a_faulty_form_names_the_cause_and_keeps_what_was_typed(web, ann, iron_hide, fields, sentence):
    sent = as_sent(TalentEditor(None, None, {}), name="Prowl", description="Kept words") | fields
    page = web(ann).post(NEW_TALENT, sent)
    assert page.status_code == 422
    assert sentence in page.text
    assert "Kept words" in page.text
    assert ann.library.count() == 1


def test_armor_leaves_the_weapon_fields_behind(web, ann):
    web(ann).post("/compendium/library/gear/new/", as_sent(GearEditor(), name="Bark", kind="armor", soak=7))
    assert own_entries(ann, GEAR)["bark"].facts == ["7 Soak"]


def test_a_cycle_is_refused_on_editing(api, ann, iron_hide):
    brew(ann, "Trample", requires=["iron-hide"])
    for needed in ("trample", "iron-hide"):
        reply = api(ann).put("/talents/iron-hide", {"name": "Iron Hide", "requires": [needed]})
        assert reply.json()["problems"][0]["code"] == "cycle"


def test_a_rename_keeps_the_key_and_frees_the_name(api, ann, iron_hide):
    assert api(ann).put("/talents/iron-hide", {"name": "Steel Hide"}).json()["key"] == "iron-hide"
    assert api(ann).post("/talents", {"name": "Iron Hide"}).json()["key"] == "iron-hide-2"


def test_a_guests_entry_can_be_told_from_the_accounts(ann, iron_hide):
    entry = ann.library.get()
    entry.make_distinct()
    assert entry.key == entry.data["key"] != "iron-hide"
    assert entry.card.name == "Iron Hide (guest)"


@pytest.mark.parametrize("bad", ["a\0b", "\ud800", "x" * 6000, 10**30, True, [[]], {"a": None}])
def test_the_api_refuses_a_bad_value_in_any_field(api, ann, bad):
    client = api(ann)
    for field in ("name", "description", "requires", "max_times", "choice", "counters", "modifiers"):
        assert client.post("/talents", {"name": "Prowl", field: bad}).status_code == 422, field
    for field in ("kind", "cost", "skill", "tags", "hidden"):
        assert client.post("/gear", {"name": "Ring", "kind": "magic", field: bad}).status_code == 422, field


def test_a_talent_named_like_the_import_route_can_be_reached(api, ann):
    client = api(ann)
    url = f"/talents/{client.post('/talents', {'name': 'Import'}).json()['key']}"
    assert client.get(url).json()["name"] == "Import"
    assert client.delete(url).status_code == 204
