"""What the shared macros and middleware give a form: its typing back, its labels, and only its own changes saved."""

import json

from bs4 import BeautifulSoup
from django.http import QueryDict
from django.template import engines

from characters import drafts
from common.drawn_forms import SentForm, look_for
from compendium import library
from compendium.kinds import TALENT
from tests.factories import DraftFactory
from tests.fixtures.cast import do, sheet
from tests.fixtures.forms import fields_of
from tests.fixtures.homebrew import brew

HTMX = {"HX-Request": "true", "HX-Target": "main"}
ROWS = """{% for row in (1, 2) %}{% call ui.form(id="row") %}
  {{ ui.input("n", "old") }}{{ ui.checkbox("c", checked=true) }}{{ ui.hidden(row=row) }}
  {% call ui.select("s") %}{{ ui.option("a", "A", selected=true) }}{{ ui.option("b", "B") }}{% endcall %}
{% endcall %}{% endfor %}"""


def build_of(draft):
    draft.refresh_from_db()
    return drafts.build_of(draft)


def test_only_the_refused_form_is_drawn_with_what_was_typed(rf):
    request = rf.get("/here/")
    rows = engines["jinja2"].from_string(ROWS)
    name = BeautifulSoup(rows.render({}, request), "html.parser").select_one("[name=form_name]")["value"]
    look_for(request, SentForm(QueryDict(f"form_name={name}&row=2&n=%22new&s=b"), 422, {"n": "This is wrong."}))
    first, second, _ = rows.render({}, request).split("</form>")
    assert 'value="old"' in first and "checked" in first and "wrong" not in first
    assert 'value="&#34;new" aria-invalid="true"><span class="field-error">This is wrong.' in second
    assert "checked" not in second
    assert '<option value="a">A</option><option value="b" selected>' in second


def test_one_bad_field_is_named_by_its_label_and_the_others_are_saved(web, ann):
    draft, browser = DraftFactory(owner=ann), web(ann)
    path = f"/characters/{draft.pk}/build/concept/"
    fields = fields_of(browser.get(path), "#choices") | {"name": "Wren", "personal_items": "x" * 201}
    reply = browser.post(path, fields, headers=HTMX)
    assert (reply.status_code, reply.text) == (
        422,
        "“Personal items” has an entry that can have at most 200 characters.",
    )
    assert [name for name, *_ in json.loads(reply["Emberwatch-Fields"])] == ["personal_items"]
    assert (build_of(draft).name, build_of(draft).personal_items) == ("Wren", ())


def test_two_tabs_on_one_step_each_save_only_what_they_changed(web, ann):
    draft, browser = DraftFactory(owner=ann), web(ann)
    for step, first, second in [
        ("concept", {"name": "Wren"}, {"personal_items": "A locket"}),
        ("instincts", {"curiosity": "3"}, {"kinship": "2"}),
        ("keep", {"keep_picks": "sneak"}, {"keep_picks": "might"}),
    ]:
        path = f"/characters/{draft.pk}/build/{step}/"
        drawn = fields_of(browser.get(path), "#choices")
        browser.post(path, drawn | first)
        browser.post(path, drawn | second)
    build = build_of(draft)
    assert (build.name, build.personal_items, build.keep_picks) == ("Wren", ("A locket",), ("sneak", "might"))
    assert (build.instincts["curiosity"], build.instincts["kinship"]) == (3, 2)


def test_an_edit_is_merged_with_its_own_form_and_not_another_at_the_same_address(web, ann, band):
    path, browser = f"/emberfall/{band.pk}/settings/", web(ann)
    drawn = fields_of(browser.get(path), "#switches")
    browser.post(path, drawn | {"do": "type=set_switches", "talents": "3"})
    browser.post(path, drawn | {"do": "type=set_switches", "starting_gold": "40"})
    now = fields_of(browser.get(path), "#switches")
    assert (now["talents"], now["starting_gold"]) == (["3"], ["40"])


def test_two_tabs_on_one_talent_keep_each_others_fields_and_rows(web, ann):
    key, browser = brew(ann, "Reed Walker", description="Old words").key, web(ann)
    path = f"/compendium/library/talents/{key}/edit/"
    drawn = fields_of(browser.get(path), "form.editor")
    assert browser.post(path, drawn | {"description": "New words", "counters-0-name": "Wades"}).status_code == 302
    assert browser.post(path, drawn | {"tags": "Marsh"}).status_code == 302
    talent = library.own_entry(ann, TALENT, key)
    assert (talent.description, [tag.lower() for tag in talent.tags]) == ("New words", ["marsh"])
    assert [counter.name for counter in talent.counters] == ["Wades"]


def test_a_button_on_a_stale_page_does_what_it_says_or_is_refused(web, ann, brin):
    do(ann, brin, type="award_xp", amount=14)
    press = {"do": "type=raise_skill&skill=deception&promise=Deception+2+for+4+XP"}
    assert press["do"].replace("&", "&amp;") in web(ann).get(f"/characters/{brin.pk}/spend/").text
    first, second = (web(ann).post(f"/characters/{brin.pk}/spend/", press, headers=HTMX) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 422)
    assert second.text.endswith("It is now Deception 3 for 6 XP.")
    assert sheet(brin).character.ranks["deception"] == 2


def test_a_drawer_that_closes_brings_the_page_behind_it(web, ann, brin):
    headers = HTMX | {"HX-Target": "drawer-body", "HX-Current-URL": f"http://testserver{brin.get_absolute_url()}"}
    reply = web(ann).post(f"/characters/{brin.pk}/conditions/", {"type": "lose_hp", "amount": 3}, headers=headers)
    assert (reply.status_code, [*json.loads(reply["HX-Trigger"])]) == (200, ["emberwatch:close-drawer"])
    assert 'data-figure="HP">17<' in reply.text


def test_healing_says_what_really_came_back(web, ann, brin):
    def said(**action):
        do(ann, brin, **action)
        return brin.ledger.entries.last().label

    assert said(type="rest", recovery="heal") == "Rested and had nothing to heal"
    said(type="lose_hp", amount=5)
    assert said(type="rest", recovery="heal") == "Rested and healed for 5"
    said(type="lose_hp", amount=5)
    assert [said(type="heal", amount=3) for _ in range(3)] == [
        "Healed for 3",
        "Healed for 2, to full HP",
        "Had nothing to heal",
    ]
