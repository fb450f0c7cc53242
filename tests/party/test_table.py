"""The Table page, and the GM's budgets of clicks on a laptop."""

import pytest
from playwright.sync_api import expect

from characters.access import seat_at
from dice import calls
from dice.roller import Roller, RollOrder
from play import hits
from tests.factories import CharacterFactory
from tests.fixtures.browser import settled
from tests.fixtures.cast import do
from tests.fixtures.rolls import WATCHING

MAIN = {"HX-Request": "true", "HX-Target": "main"}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}


def roll(user, character, **order):
    return Roller.for_character(seat_at(user, character.pk)).roll(RollOrder(**order))


def click_through(page, *controls):
    """Clicks each control, which must be on the screen with no scrolling, and counts the clicks that the page got."""
    page.evaluate("window.clicks = 0; addEventListener('mousedown', () => window.clicks++, true)")
    for control in controls:
        expect(control).to_be_in_viewport(ratio=1)
        control.click()
        settled(page)
    return page.evaluate("window.clicks")


def test_the_gm_calls_a_roll_and_sees_the_answers_in_place_in_three_clicks(visit, axe, dice, campaign, gail, ann, brin):
    gm = visit(gail, campaign.get_absolute_url(), **LAPTOP)
    steps = [("link", "Call a roll"), ("radio", "Influence"), ("button", "History")]
    assert click_through(gm, *(gm.get_by_role(role, name=name) for role, name in steps)) == 3
    dice.queue(5, 4, 3, 2, 1, 1)
    roll(ann, brin, call=campaign.roll_calls.get().pk, advantage=2)
    answer = gm.get_by_role("region", name="Call for History + Influence").get_by_role("listitem").first
    expect(answer).to_have_text("Brin Underbough 12")
    expect(answer).to_be_in_viewport(ratio=1)
    expect(gm.locator("#log")).to_contain_text("Advantage +2D")
    assert gm.url.endswith(campaign.get_absolute_url())
    axe(gm)


def test_five_enemies_attack_twice_each_at_chosen_targets_in_six_clicks(visit, axe, fight, campaign, gail, brin, corra):
    fight.add(count=4)
    fight("end_phase")
    gm = visit(gail, campaign.get_absolute_url(), **LAPTOP)
    rows = gm.locator("#phase-enemies").get_by_role("article")
    chips = [rows.nth(at).get_by_role("button", name="Brin" if at == 1 else "Corra", exact=True) for at in range(5)]
    assert click_through(gm, *chips, gm.get_by_role("button", name="All attack twice")) == 6
    expect(gm.locator("#on-sheets li")).to_have_text(["Brin Underbough 2 hits", "Corra Flint 8 hits"])
    assert [each.prompts.filter(kind=hits.WAITING).count() for each in (brin, corra)] == [2, 8]
    axe(gm)
    rows.nth(1).get_by_role("button", name="Undo the last attack").click()
    expect(gm.locator("#on-sheets li").first).to_have_text("Brin Underbough 1 hit")
    expect(gm.locator("#log .taken-back")).to_have_count(1)


def test_the_table_works_without_javascript(visit, fight, campaign, gail, corra):
    gm = visit(gail, f"{fight.path}/", java_script_enabled=False)
    gm.get_by_role("group", name="Target of Bog wight").get_by_role("button", name="Corra").click()
    gm.get_by_role("button", name="Attack twice with Spit").click()
    expect(gm.locator("#on-sheets li")).to_have_text(["Corra Flint 2 hits"])
    gm.get_by_role("link", name="Call a roll").click()
    gm.get_by_role("button", name="Sneak").click()
    expect(gm.get_by_role("region", name="Call for Sneak")).to_be_visible()


def test_a_player_gets_their_own_view(fight, web, campaign, gail, ann, ben, corra):
    do(ben, corra, type="lose_hp", amount=3)
    roll(ben, corra, dice=2, label="MARKER", hidden=True)
    fight("attack", enemy=fight.wight.id, targets=[corra.pk])
    anns, bens = (web(user).get(campaign.get_absolute_url()).text for user in (ann, ben))
    assert 'data-figure="Corra Flint">Hurt<' in anns
    assert [("MARKER" in page, "1 hit" in page) for page in (anns, bens)] == [(False, False), (True, True)]
    assert not any(words in anns for words in ("Call a roll", "Target of", "Claws", "/prep/"))


@pytest.mark.parametrize("part", ["card-{}", "fight", "waiting", "log"])
def test_a_part_alone_is_as_it_is_on_the_whole_page(fight, web, monkeypatch, campaign, gail, ann, brin, part):
    monkeypatch.setattr("common.jinja._Visit.token", "same")
    monkeypatch.setattr("common.jinja._Visit.form_key", "same")
    calls.ask_everyone(campaign.members.get(user=gail), calls.CallOrder(skill="sneak"))
    browser, table, part = web(gail), campaign.get_absolute_url(), part.format(brin.pk)
    alone = browser.get(table, headers=MAIN | {"Emberwatch-Parts": part}).text.strip()
    assert f'id="{part}"' in alone.partition(">")[0]
    assert alone in browser.get(table, headers=MAIN).text


def test_a_busy_fight_adds_no_query_for_each_fighter(fight, web, campaign, gail, ben, django_assert_max_num_queries):
    calls.ask_everyone(campaign.members.get(user=gail), calls.CallOrder(skill="sneak"))
    for _ in range(11):
        fellow = CharacterFactory(owner=ben, like="corra", campaign=campaign)
        roll(ben, fellow, **WATCHING)
        fight("attack", enemy=fight.add(), targets=[fellow.pk])
    for browser in (web(gail), web(ben)):
        with django_assert_max_num_queries(11):
            assert browser.get(campaign.get_absolute_url()).status_code == 200
