"""What a player does every minute, counted in taps on a phone. Nothing is scrolled to, unless a test says so."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.access import gm_of
from campaigns.models import Roll
from characters.access import seat_at
from characters.incoming import send_hit
from dice.calls import CallOrder, ask_everyone
from rules.emberwatch.combat.hits import Hit
from rules.emberwatch.definitions import CORE_SKILLS, INSTINCTS
from rules.emberwatch.magic.casting import NamedSpell
from spells import spellbook
from tests.factories import CharacterFactory
from tests.fixtures.browser import settled
from tests.fixtures.cast import do, sheet
from tests.fixtures.spellcasting import teach

WIDTH, HEIGHT = 390, 720


class Thumb:
    """Taps what is on the screen and uncovered, by the start of its name, and counts."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def control(self, name):
        within = self.page.locator("#drawer[open]") if self.page.locator("#drawer[open]").count() else self.page
        starts = re.compile(rf"^{re.escape(name)}\b")
        return within.get_by_role("button", name=starts).or_(within.get_by_role("link", name=starts)).first

    def tap(self, name):
        control = self.control(name)
        expect(control).to_be_in_viewport(ratio=1)
        box = control.bounding_box()
        assert box["height"] >= 44
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.taps += 1
        settled(self.page)


@pytest.fixture
def thumb(visit):
    def on_the_sheet_of(character):
        size = {"width": WIDTH, "height": HEIGHT}
        return Thumb(visit(character.owner, character.get_absolute_url(), phone=True, viewport=size))

    return on_the_sheet_of


def test_a_skill_is_rolled_with_any_instinct_in_two_taps(thumb, axe, dice, brin):
    ann = thumb(brin)
    page = ann.page
    assert sum(page.locator(part).bounding_box()["height"] for part in ("#sheet-bar", ".sheet-tabs")) <= 130
    assert page.locator("#sheet-bar").bounding_box()["y"] == 0
    for skill in CORE_SKILLS.values():
        box = ann.control(skill.name).bounding_box()
        assert box["y"] + box["height"] <= 2 * HEIGHT - 130
    ann.tap("Awareness")
    for instinct in INSTINCTS.values():
        expect(ann.control(instinct.name)).to_be_in_viewport(ratio=1)
    # Awareness 4 and Curiosity 4, with Keep 4.
    expect(ann.control("Curiosity")).to_contain_text(re.compile(r"8k4.*%", re.DOTALL))
    axe(page)
    dice.queue(5, 5, 4, 4, 1, 1, 1, 1)
    ann.tap("Curiosity")
    expect(page.locator("#drawer .total")).to_have_text("18")
    assert ann.taps == 2

    page.go_back()
    expect(page.locator("#drawer")).to_be_hidden()
    assert page.url.endswith(brin.get_absolute_url())


def test_an_attack_lands_in_one_tap_and_on_another_enemy_in_two(thumb, axe, dice, fight, corra):
    second = fight.add(block={"name": "Mud troll", "hp": 40, "soak": 0})
    ben = thumb(corra)
    dice.queue(*[5] * 9)
    ben.tap("Mud troll")
    ben.tap("Sword")
    assert (ben.taps, fight.state.enemy(second).wounds.damage) == (2, 15)
    expect(ben.page.locator(".tray .die")).to_have_count(9)
    expect(ben.page.locator(".tray")).to_be_in_viewport(ratio=1)
    axe(ben.page)

    dice.queue(*[4] * 9)
    ben.tap("Sword")
    assert (ben.taps, fight.state.enemy(second).wounds.damage) == (3, 27)
    assert not fight.wight.struck_by


def test_a_saved_spell_is_cast_at_the_target_in_one_tap(thumb, dice, fight, snare, brin, ben, corra):
    ann = thumb(brin)
    dice.queue(*[6] * 6)
    ann.tap("Bramble Snare")
    assert ann.taps == 1
    assert [condition.key for condition in fight.wight.conditions][:1] == ["slowed"]
    expect(ann.page.locator(".tray")).to_contain_text("Bramble Snare → Bog wight")

    allies = ann.page.locator("#allies")
    expect(allies).to_have_text("Corra Flint Unhurt")
    for points, word in ((1, "Hurt"), (25, "Dying")):
        do(ben, corra, type="lose_hp", amount=points)
        expect(allies).to_have_text(f"Corra Flint {word}")


def test_a_hit_is_soaked_in_one_tap_and_a_dodge_offered_only_if_some_gets_through(thumb, axe, dice, fight, brin):
    ann = thumb(brin)
    page = ann.page
    page.evaluate("scrollTo(0, 900)")

    def struck_for_seven():
        dice.queue(3, 2, 2, 1)
        fight("attack", enemy=fight.wight.id, targets=[brin.pk])
        expect(ann.control("Soak it")).to_contain_text("2 boxes")

    struck_for_seven()
    dice.queue(4, 3)
    ann.tap("Soak it")
    assert (ann.taps, sheet(brin).hp.current, sheet(brin).soak.current) == (1, 20, 11)
    expect(ann.control("Dodge")).to_have_count(0)
    expect(page.locator(".tray .die")).to_have_count(2)
    for figure in ("HP", "Soak", "Fight"):
        expect(page.locator(f"[data-figure={figure}]")).to_be_in_viewport(ratio=1)

    struck_for_seven()
    dice.queue(1, 1, 1, 2)
    ann.tap("Soak it")
    axe(page)
    ann.tap("Dodge")
    assert sheet(brin).hp.current == 18


def test_a_volley_waits_one_hit_at_a_time_and_leaves_the_attacks_in_view(thumb, axe, dice, fight, corra):
    for amount in (7, 3, 4, 5):
        send_hit(corra, Hit(amount=amount))
    ben = thumb(corra)
    expect(ben.control("Sword")).to_be_in_viewport(ratio=1)
    expect(ben.page.get_by_role("button", name="Soak it")).to_have_count(1)
    axe(ben.page)
    dice.queue(1, 1)
    ben.tap("Soak it")
    # The hit that was just soaked stays on top, since no other can be soaked before it.
    expect(ben.page.locator("#prompts > :first-child")).to_contain_text("of 7 Physical gets through")
    expect(ben.page.locator("#later-hits summary")).to_have_text("3 more hits: 3, 4, 5")
    dice.queue(*[6] * 8)
    ben.tap("Soak all 4")
    expect(ben.page.locator("#prompts")).to_be_empty()
    assert sheet(corra).hp.current == 25


def test_a_call_is_answered_in_one_tap_or_two_if_the_instinct_is_open(thumb, campaign, gail, brin):
    ann, gm = thumb(brin), gm_of(gail, campaign.pk)
    call = ask_everyone(gm, CallOrder(skill="history", instinct="kinship", difficulty=16))
    ann.tap("Roll it")
    assert (ann.taps, Roll.objects.get(call=call).record.label) == (1, "History + Kinship")
    expect(ann.page.locator(".tray")).to_contain_text("at Difficulty 16")

    call = ask_everyone(gm, CallOrder(skill="history"))
    ann.tap("Roll it")
    ann.tap("Protection")
    assert (ann.taps, Roll.objects.get(call=call).record.label) == (3, "History + Protection")


def test_a_phone_buzzes_for_a_hit_and_stays_awake_once_asked(thumb, fight, brin):
    page = thumb(brin).page
    page.evaluate(
        """() => { window.asked = []; navigator.vibrate = () => asked.push("buzz");
        navigator.wakeLock.request = async () => (asked.push("awake"), { release() {} }); }"""
    )
    for switch in ("Buzz", "Keep the screen awake"):
        page.locator("#sheet-menu summary").tap()
        page.get_by_role("button", name=switch).tap()
        settled(page)
    assert page.evaluate("asked") == ["awake"]
    fight("attack", enemy=fight.wight.id, targets=[brin.pk])
    expect(page.get_by_role("button", name="Soak it")).to_be_visible()
    assert page.evaluate("asked") == ["awake", "buzz"]


def test_an_attack_and_the_menus_work_without_javascript(visit, dice, fight, ben, corra):
    page = visit(ben, corra.get_absolute_url(), phone=True, java_script_enabled=False)
    dice.queue(*[5] * 9)
    page.get_by_role("button", name=re.compile("^Sword")).click()
    expect(page.locator(".tray")).to_contain_text("Sword → Bog wight")
    page.get_by_role("button", name="HP").click()
    page.get_by_role("button", name="Damage").click()
    expect(page.locator("[data-figure=HP]")).to_have_text("24")
    page.get_by_role("link", name="Agility").click()
    page.get_by_role("button", name="Kinship").click()
    expect(page.get_by_role("heading", name="Agility + Kinship")).to_be_visible()
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("link", name="Campaigns")).to_be_in_viewport()


def test_a_crowd_leaves_every_tile_in_reach_and_the_dice_go_with_the_turn(
    thumb, axe, fight, snare, campaign, ann, brin
):
    teach(brin, fight.gm, "effect:heal", "form:ray")
    for name in ("Balm", "Salve", "Poultice"):
        spellbook.save(
            seat_at(ann, brin.pk), NamedSpell(name=name, effects=["heal"], form="ray", range="close", potency=1)
        )
    CharacterFactory.create_batch(4, like="corra", campaign=campaign)
    fight.add(count=11)
    player = thumb(brin)
    player.tap("Bog wight 7")
    player.tap("Wand")
    tray, tiles = player.page.locator(".tray"), player.page.locator("#at-hand .tiles").bounding_box()
    expect(tray).to_contain_text("Wand → Bog wight 7")
    assert tiles["y"] + tiles["height"] <= tray.bounding_box()["y"]
    axe(player.page)
    player.tap("End my turn")
    expect(tray).to_have_count(0)
    player.tap("Wand")
    fight("next_round")
    expect(tray).to_have_count(0)
