"""The main job from end to end, and the builder by keyboard and with no JavaScript."""

import re

import pytest
from playwright.sync_api import expect

from characters import building
from characters.models import Character
from characters.views.builder.steps import STEPS
from rules.emberwatch.book import Book
from rules.emberwatch.creation.build import Build, character_from
from rules.emberwatch.definitions import SKILLS
from rules.emberwatch.talents.talent import TALENTS
from rules.emberwatch.wealth.items import ITEMS
from tests.fixtures.cast import sample, sheet


def go(page, step):
    page.locator("#main nav").get_by_role("link", name=re.compile(rf"^\s*{step}")).first.click()
    expect(page).to_have_title(re.compile(f"^{step}"))


def settle(page):
    expect(page.locator("html.busy")).to_have_count(0)


def tick(page, choices):
    for name, value in choices:
        page.locator(f"input[name='{name}'][value='{value}']").press("Space")


def build_in(page, choices):
    build = Build(**choices)
    page.get_by_role("link", name="Start building").click()
    page.get_by_role("button", name="Build step by step").click()
    page.get_by_label("Name").fill(build.name)
    go(page, "Species")
    page.get_by_label("Species", exact=True).fill(build.species)
    tick(page, [("size", build.size)])
    go(page, "Instincts")
    tick(page, build.instincts.items())
    go(page, "Skills")
    if build.method == "advanced":
        page.get_by_role("button", name="200 XP").click()
        settle(page)
    tick(page, (build.spread or build.ranks).items())
    go(page, "Keep")
    tick(page, [("keep_picks", skill) for skill in build.keep_picks])
    go(page, "Spend XP")
    page.locator("summary", has_text="Keeps").click()
    for kind, bought in (("Rank", build.ranks if build.spread else {}), ("Keep", build.keeps)):
        for skill, figure in bought.items():
            page.get_by_role("button", name=f"Buy {SKILLS[skill].name} {kind} {figure}").click()
    go(page, "Talents")
    for pick in build.talents:
        name = TALENTS[pick.talent].name
        page.get_by_role("searchbox").fill(name)
        page.get_by_role("searchbox").press("Enter")
        settle(page)
        if pick.choice:
            page.get_by_label(f"Choice for {name}").select_option(pick.choice)
        page.get_by_role("button", name=f"Take {name}").click()
    go(page, "Magic")
    tick(page, [("components", key) for key in build.components])
    go(page, "Gear")
    for key in build.gear:
        page.get_by_role("button", name=re.compile(f"^{ITEMS[key].name}")).click()
    go(page, "Review")
    page.get_by_role("button", name="Finish").click()
    expect(page.locator(".toast")).to_contain_text("ready to play")
    character = Character.objects.get(pk=page.url.split("/")[-2])
    assert sheet(character).character == character_from(build, Book())


@pytest.mark.each_database
def test_two_players_build_join_and_grow_while_the_gm_watches(visit, ann, ben, gail):
    brin, corra = visit(ann, phone=True), visit(ben)
    build_in(brin, sample("brin"))
    build_in(corra, sample("corra"))

    gm = visit(gail, "/campaigns/")
    gm.get_by_label("Campaign name").fill("The Ones Who Followed")
    gm.get_by_role("button", name="Start the campaign").click()
    invitation = gm.get_by_label("Invitation link").input_value()
    for player in (brin, corra):
        player.goto(invitation)
        player.get_by_role("button", name="Join the campaign").click()
        expect(player.get_by_role("heading", level=1)).to_have_text("The Ones Who Followed")
    gm.get_by_role("link", name="Journal").click()
    gm.get_by_role("link", name="Record a session").click()
    gm.get_by_label("Hours").fill("2")
    gm.get_by_role("button", name="Award to everyone").click()
    expect(gm.locator("#main")).to_contain_text("9 XP to 2 characters")
    gm.get_by_role("link", name="Party", exact=True).click()
    expect(gm.locator("[data-figure='Corra Flint: HP']")).to_have_text("25/25")
    expect(gm.locator("#main")).to_contain_text("15 XP unspent")

    corra.goto(f"/characters/{ben.characters.get().pk}/spend/")
    corra.evaluate("window.neverReloaded = true")
    corra.get_by_role("button", name="Buy Fortitude 5 for 10 XP").click()
    expect(corra.locator("[data-figure=HP]")).to_have_text("30")
    expect(corra.locator("[data-figure=Soak]")).to_have_text("35")
    assert corra.evaluate("window.neverReloaded")
    expect(gm.locator("[data-figure='Corra Flint: HP']")).to_have_text("30/30")
    expect(gm.locator("[data-figure='Corra Flint: Soak']")).to_have_text("35/35")
    expect(gm.locator("[data-figure='Brin Underbough: HP']")).to_have_text("20/20")


def test_a_guest_finishes_with_no_javascript(visit):
    page = visit(None, java_script_enabled=False)
    page.get_by_role("link", name="Start building").click()
    page.get_by_role("button", name="Build step by step").click()
    page.get_by_label("Name").fill("Ярослав")
    page.get_by_role("button", name="Save and go on").click()
    page.get_by_label("Species", exact=True).fill("Human")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#step")).to_contain_text("This world has no humans.")
    go(page, "Review")
    page.get_by_role("button", name="Finish").click()
    expect(page.locator(".toast.error")).to_contain_text("Choose a size.")
    page.get_by_role("button", name="Fill the rest for me").click()
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ярослав")
    assert not Character.objects.get().is_draft


def test_the_keyboard_keeps_its_place_through_each_save(visit, ann, axe):
    page = visit(ann, dark=True)
    page.get_by_role("link", name="Start building").press("Enter")
    page.get_by_role("button", name="Build step by step").press("Enter")
    name = page.get_by_label("Name")
    name.press_sequentially("Tansy ")
    expect(page.get_by_role("heading", level=1)).to_have_text("Tansy")
    page.keyboard.type("Gorse")
    expect(name).to_have_value("Tansy Gorse")

    go(page, "Skills")
    page.get_by_label("Fortitude 1").press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-figure=HP]")).to_have_text("20")
    expect(page.get_by_label("Fortitude 3")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("HP 20")
    axe(page)

    go(page, "Spend XP")
    page.get_by_role("button", name="Buy Sneak Rank 2").focus()
    for _ in range(3):
        page.keyboard.press("Enter")
        settle(page)
    expect(page.get_by_role("button", name="Buy Sneak Rank 4")).to_be_focused()
    expect(page.locator("#why-rank-sneak")).to_have_text("Needs 3 more XP.")


def test_a_whole_caster_takes_twenty_phone_screens_at_most(visit, ann, campaign, axe):
    draft = building.begin(ann, "oriel", campaign)
    page, heights = visit(ann, phone=True, viewport={"width": 390, "height": 720}), {}
    for step in STEPS:
        page.goto(f"/characters/{draft.pk}/build/{step}/")
        heights[step] = page.evaluate("document.documentElement.scrollHeight")
    assert sum(heights.values()) <= 20 * 720, heights

    go(page, "Magic")
    help_text = page.locator("label", has=page.locator("[value='effect:heal']")).locator(".detail")
    expect(help_text).to_be_hidden()
    page.get_by_text("Details", exact=True).click()
    expect(help_text).to_be_visible()
    page.get_by_role("link", name="Compose a spell").click()
    page.get_by_label("Spell name").fill("Squall")
    page.get_by_role("button", name="Potency: one more").click()
    axe(page)
    page.get_by_role("button", name="Save the spell").click()
    expect(page.locator("#spells li", has_text="Squall")).to_contain_text("Potency 2")
    page.locator(".glance").click()
    expect(page.locator("#summary")).to_be_visible()
