"""Watchers fetch only what changed, and only if they show it."""

import re

import pytest
from playwright.sync_api import expect

from characters.access import seat_at
from common import events
from dice.roller import Roller, RollOrder
from tests.access.routes import filled
from tests.fixtures.cast import do
from tests.fixtures.pages import PAGES
from tests.fixtures.rolls import WATCHING

MAIN = {"HX-Request": "true", "HX-Target": "main"}
NOTE_REQUESTS = """() => {
    window.asked = [];
    addEventListener("htmx:configRequest", ({ detail }) =>
        asked.push([detail.verb, detail.headers["Emberwatch-Parts"] ?? ""]));
}"""
LOSE_3_HP = """() => {
    const form = Object.assign(document.createElement("form"), { method: "post" });
    form.innerHTML = '<input name="type" value="lose_hp"><input name="amount" value="3">';
    form.append(document.querySelector("[name=csrfmiddlewaretoken]").cloneNode());
    document.getElementById("main").appendChild(form).requestSubmit();
}"""


def roll(user, character):
    Roller.for_character(seat_at(user, character.pk)).roll(RollOrder(**WATCHING))


def steady(response):
    """A reply without the values that differ at every drawing."""
    return re.sub(r'name="(csrfmiddlewaretoken|form_key|once)" value="[^"]*"', "", response.text)


@pytest.fixture
def subjects(monkeypatch, django_capture_on_commit_callbacks):
    """`subjects(work)` gives what the events of that work are about."""

    def of(work):
        sent = []
        monkeypatch.setattr(events, "_send", sent.append)
        with django_capture_on_commit_callbacks(execute=True):
            work()
        return [event.about for event in sent]

    return of


def test_an_event_names_one_sheet_only_if_nothing_else_changed(subjects, campaign, gail, ann, brin):
    assert subjects(lambda: do(ann, brin, type="lose_hp", amount=1)) == [f"sheet:{brin.pk}"]
    assert subjects(lambda: roll(ann, brin)) == ["roll"]
    # The other cards then say how far behind they are, and the GM's queue has names in it.
    assert subjects(lambda: do(gail, brin, type="award_xp", amount=9)) == [""]
    assert subjects(lambda: do(ann, brin, type="rename", name="Bryn")) == [""]


def test_a_card_alone_is_the_card_of_the_whole_screen(web, campaign, gail, ann, brin, corra):
    do(gail, corra, type="award_xp", amount=30)
    do(gail, brin, type="award_xp", amount=20)
    do(ann, brin, type="raise_skill", skill="craft")
    browser, screen = web(gail), f"{campaign.get_absolute_url()}party/"
    card = browser.get(screen, headers=MAIN | {"Emberwatch-Parts": f"card-{brin.pk}"}).text.strip()
    assert card.count("<article") == 1
    assert "10 XP behind" in card
    assert "1 change since your review" in card
    assert card in browser.get(screen, headers=MAIN).text
    assert 'id="main"' in browser.get(screen, headers=MAIN | {"Emberwatch-Parts": f"card-{brin.pk} queue"}).text


def test_answering_a_call_changes_the_sheet_that_asked(subjects, ann, brin, roll_call):
    order = RollOrder(**WATCHING | {"call": roll_call.pk})
    assert subjects(lambda: Roller.for_character(seat_at(ann, brin.pk)).roll(order)) == ["roll", ""]


def test_magic_follows_rolls_since_it_offers_the_last_spell_again(web, ann, brin, spell_to_echo):
    page = web(ann).get(f"{brin.get_absolute_url()}spells/").text
    assert "Echo it" in page
    assert 'data-ignores=""' in page


@pytest.mark.parametrize(
    ("path", "fields", "ignores", "is_drawn"),
    [
        ("roll/", WATCHING, "roll", False),
        ("roll/", WATCHING, "", True),
        ("conditions/", {"type": "lose_hp", "amount": 3}, "roll", True),
    ],
)
def test_the_page_behind_a_drawer_is_drawn_unless_it_ignores_the_change(
    web, ann, brin, path, fields, ignores, is_drawn
):
    sheet = brin.get_absolute_url()
    page = {"HX-Target": "drawer-body", "HX-Current-URL": f"http://testserver{sheet}", "Emberwatch-Ignores": ignores}
    reply = web(ann).post(sheet + path, fields, headers=MAIN | page)
    assert reply.status_code == 200
    assert ('id="main"' in reply.text) == is_drawn


def test_a_sheet_ignores_rolls_only_outside_a_fight(visit, ann, brin, battlefield):
    page = visit(ann, brin.get_absolute_url())
    assert page.evaluate("ember.ignoredSubjects()") == "roll"
    battlefield.add()
    battlefield("call_initiative", preset="chaos")
    expect(page.locator("#fight")).to_be_visible()
    assert page.evaluate("ember.ignoredSubjects()") == ""


@pytest.mark.sweep
def test_no_page_that_ignores_rolls_shows_one(request, web, campaign, gail, ann, brin):
    plain = [page for page in PAGES if re.findall("{(.*?)}", page) in (["brin.pk"], ["campaign.pk"])]
    paths = {filled(page, request) for page in plain}
    browsers = [web(ann), web(gail)]
    pages = {(each, path): each.get(path, headers=MAIN) for each in browsers for path in paths if "pdf" not in path}
    for each in browsers:
        each.get("/", headers=MAIN)  # Shows any message that a redirect left, so that no later page does.
    deaf = [key for key, page in pages.items() if b'data-ignores="roll' in page.content]
    deaf = {(each, path): steady(each.get(path, headers=MAIN)) for each, path in deaf}
    deaf = {key: html for key, html in deaf.items() if 'data-shows="roll' not in html}
    assert len(deaf) > 10
    roll(ann, brin)
    for (each, path), html in deaf.items():
        assert steady(each.get(path, headers=MAIN)).splitlines() == html.splitlines(), path


@pytest.mark.each_database
def test_a_tap_is_one_request_and_one_card(visit, campaign, gail, ann, ben, brin, corra):
    places = {ann: brin, gail: campaign, ben: corra}
    pages = {user: visit(user, place.get_absolute_url()) for user, place in places.items()}
    for page in pages.values():
        expect(page.locator("html")).to_have_attribute("data-connection", "open")
        expect(page.locator("html")).not_to_have_class(re.compile("busy"))
        page.evaluate(NOTE_REQUESTS)

    roll(ann, brin)
    pages[ann].evaluate(LOSE_3_HP)
    for user in (ann, gail):
        expect(pages[user].locator("[data-figure$=HP]").first).to_contain_text("17")
    pages[ben].wait_for_timeout(300)
    asked = {user: page.evaluate("asked") for user, page in pages.items()}
    assert asked == {ann: [["post", ""]], gail: [["get", "log"], ["get", f"card-{brin.pk}"]], ben: []}
