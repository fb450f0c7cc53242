"""A form that is refused with JavaScript off."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import FormReceipt
from common.refused_forms import COOKIE
from tests.factories import DraftFactory
from tests.fixtures.cast import do, sheet
from tests.fixtures.forms import fields_of, submit

STORY = "She left the marsh one winter, and never said why."
TOO_LONG = {"name": "Wren", "personal_items": "x" * 201}


@pytest.fixture
def concept(ann):
    return f"/characters/{DraftFactory(owner=ann).pk}/build/concept/"


def kept_forms():
    return [each for each in Session.objects.all() if "fields" in each.get_decoded()]


def toasts(page):
    return [toast.p.text for toast in BeautifulSoup(page.text, "html.parser").select(".toast")]


def test_a_browser_is_sent_back_to_its_form_which_holds_what_was_typed_once(web, ann, concept):
    browser = web(ann)
    page = submit(browser, concept, fields_of(browser.get(concept), "#choices") | TOO_LONG)
    assert (page.redirect_chain, page.status_code) == ([(concept, 303)], 422)
    assert fields_of(page, "#choices")["personal_items"] == ["x" * 201]
    assert toasts(page) == ["“Personal items” has an entry that can have at most 200 characters."]
    assert 'class="field-error">This has an entry that can have at most 200 characters.' in page.text
    again = browser.get(concept)
    assert (again.status_code, toasts(again), kept_forms()) == (200, [], [])
    assert (fields_of(again, "#choices")["name"], fields_of(again, "#choices")["personal_items"]) == (["Wren"], [""])


def test_a_form_that_posts_elsewhere_comes_back_on_its_own_page_with_its_query(web, ann, brin):
    browser = web(ann)
    fields = fields_of(browser.get("/characters/"), "form.rename") | {"do": "rename", "name": "W" * 201}
    page = submit(browser, f"/characters/{brin.pk}/manage/", fields, page="/characters/?q=Br")
    assert (page.redirect_chain, page.status_code) == ([("/characters/?q=Br", 303)], 422)
    assert fields_of(page, "form.rename")["name"] == ["W" * 201]


def test_a_form_is_found_when_its_button_posts_it_to_another_address(web, ann, brin):
    browser, path = web(ann), f"/characters/{brin.pk}/grow/?show=instincts"
    fields = fields_of(browser.get(path), "#shift") | {"type": "shift_instinct", "reason": STORY}
    page = submit(browser, f"/characters/{brin.pk}/act/", fields, page=path)
    assert (page.status_code, fields_of(page, "#shift")["reason"]) == (422, [STORY])


def test_text_is_handed_back_when_the_sign_in_has_ended(web, ann, concept):
    browser = web(ann)
    fields = fields_of(browser.get(concept), "#choices") | {"personal_items": STORY}
    browser.logout()
    page = submit(browser, concept, fields)
    assert (page.status_code, fields_of(page, "main")["personal_items"]) == (401, [STORY])
    assert browser.post(concept, fields).status_code == 302, "A script is still sent to sign in."


def test_a_browser_on_plain_http_is_known_by_its_other_header(web, ann, concept):
    reply = web(ann).post(concept, {"do": "concept", **TOO_LONG}, headers={"Upgrade-Insecure-Requests": "1"})
    assert (reply.status_code, reply["Location"]) == (303, concept)


def test_a_script_gets_the_refusal_at_once_with_what_it_sent(web, ann, concept):
    script = web(ann)
    reply = script.post(concept, {"do": "concept", **TOO_LONG})
    assert (reply.status_code, kept_forms()) == (422, [])
    assert reply.text.count("can have at most 200 characters") == 1
    assert fields_of(reply, "main")["name"] == ["Wren"]


def test_only_its_own_page_takes_the_kept_form(web, ann, concept):
    browser = web(ann)
    browser.post(concept, {"do": "concept", **TOO_LONG}, headers={"Sec-Fetch-Mode": "navigate"})
    assert browser.get("/characters/").status_code == 200
    assert browser.get(concept, headers={"HX-Request": "true", "HX-Target": "main"}).status_code == 200
    assert browser.get(concept).status_code == 422


def test_a_password_is_neither_kept_nor_shown(web, ann):
    browser, fields = web(ann), {"password": "a wrong guess of several words"}
    assert browser.post("/accounts/data/", fields, headers={"Sec-Fetch-Mode": "navigate"}).status_code == 303
    assert "guess" not in str(kept_forms()[0].get_decoded())
    assert "wrong guess" not in browser.post("/accounts/data/", fields).text


def test_a_form_whose_page_was_never_reached_does_not_hide_a_later_save(web, ann, concept):
    browser = web(ann)
    browser.post(concept, {"do": "concept", **TOO_LONG}, headers={"Sec-Fetch-Mode": "navigate"})
    browser.post(concept, {"do": "concept", "personal_items": "A locket"})
    page = browser.get(concept)
    assert (page.status_code, toasts(page), fields_of(page, "#choices")["personal_items"]) == (200, [], ["A locket"])


def test_a_form_is_kept_for_a_minute(web, ann, concept):
    browser = web(ann)
    reply = browser.post(concept, {"do": "concept", **TOO_LONG}, headers={"Sec-Fetch-Mode": "navigate"})
    [kept] = kept_forms()
    assert reply.cookies[COOKIE]["max-age"] == 60
    assert kept.expire_date <= timezone.now() + timedelta(minutes=1)


def test_a_signed_out_visitor_gets_the_form_back_unless_it_is_huge(client, db):
    form = "form:has([name=name])"
    fields = fields_of(client.get("/campaigns/"), form)
    page = submit(client, "/campaigns/", fields | {"name": "x" * 201})
    assert (page.status_code, fields_of(page, form)["name"]) == (422, ["x" * 201])
    assert "sessionid" not in client.cookies
    page = submit(client, "/campaigns/", fields | {"name": "x" * 20_001})
    assert (page.status_code, page.redirect_chain, kept_forms()) == (422, [], [])


def test_a_limit_keeps_its_status(client, db, settings):
    settings.LIMITS = {"guests": 0}
    page = submit(client, "/characters/new/", {})
    assert (page.redirect_chain, page.status_code) == ([("/characters/new/", 303)], 429)


def test_an_import_that_cannot_be_saved_hands_back_the_pasted_list(web, ann, settings):
    browser, path = web(ann), "/compendium/library/import/"
    preview = browser.post(path, {"text": "Reed Walker\nType: Passive\nYou cross marshes at full Speed."})
    settings.LIMITS = {"library": 0}
    page = submit(browser, path, fields_of(preview, "#save-form"))
    assert (page.status_code, len(toasts(page))) == (422, 1)
    assert fields_of(page, "#import-form")["text"][0].startswith("Reed Walker")


@pytest.mark.parametrize("gone", ["/characters/", "/characters/nobody/", "{brin}build/", "{brin}act/"])
def test_text_is_handed_back_when_its_form_has_gone(web, ann, brin, gone):
    sheet_path = brin.get_absolute_url()
    fields = {"form_name": "shift", "type": "shift_instinct", "up": "kinship", "down": "kinship", "reason": STORY}
    page = submit(web(ann), sheet_path, fields, page=gone.format(brin=sheet_path))
    assert (page.status_code, fields_of(page, "main")["reason"]) == (422, [STORY])
    assert len(toasts(page)) == 1


def test_a_form_that_saved_in_part_is_refused_again_and_not_called_saved(web, ann, concept):
    browser = web(ann)
    fields = fields_of(browser.get(concept), "#choices") | TOO_LONG
    assert [submit(browser, concept, fields).status_code for _ in range(2)] == [422, 422]
    assert not FormReceipt.objects.exists()


def test_the_gm_may_do_it_anyway_from_the_toast(campaign, web, ann, gail, brin):
    do(ann, brin, type="lose_hp", amount=25)
    browser, path = web(gail), brin.get_absolute_url()
    page = submit(browser, path, {"type": "defend"})
    assert submit(browser, path, fields_of(page, ".toast form")).status_code == 200
    assert sheet(brin).character.wounds.defending


def test_on_a_phone_the_form_is_mended_and_sent_again(visit, ann, concept):
    page = visit(ann, concept, phone=True, java_script_enabled=False)
    items = page.locator("[name=personal_items]")
    items.fill("x" * 201)
    page.get_by_role("button", name="Save and go on").click()
    expect(page.locator(".field-error")).to_contain_text("at most 200 characters")
    expect(items).to_have_value("x" * 201)
    items.fill("A locket")
    page.get_by_role("button", name="Save and go on").click()
    page.wait_for_url("**/build/species/")


def test_a_closed_section_does_not_hide_a_refused_field(visit, ann, brin):
    page = visit(ann, f"/characters/{brin.pk}/roll/?kind=free", phone=True, java_script_enabled=False)
    faces = page.locator("[name=faces]")
    page.locator("details", has=faces).locator("summary").first.click()
    faces.fill("1 2 9")
    page.locator("button[formmethod=post]").first.click()
    expect(page.locator(".toast.error")).to_be_visible()
    expect(faces).to_have_value("1 2 9")
    assert faces.evaluate("field => field.checkVisibility()")
