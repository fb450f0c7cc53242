import re

from playwright.sync_api import expect

from tests.fixtures.browser import settled
from tests.fixtures.cast import sheet


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settled(page)


def turn(page):
    return page.locator("#sheet-bar")


def write_a_wight(gm, axe):
    press(gm, "Write one", "link")
    for label, text in {"Name": "Bog wight", "HP": "12", "Soak": "2", "Dice": "4"}.items():
        gm.locator("#drawer").get_by_label(label, exact=True).first.fill(text)
    gm.get_by_role("textbox", name="Attack 1").fill("Claws")
    axe(gm)
    press(gm, "Save")


def attack(player, character, weapon, dice, face, *soak):
    """Presses the character's weapon, with every die on `face`. The wight then Soaks with these dice."""
    held = next(each for each in sheet(character).attacks if each.name == weapon)
    dice.queue(*[face] * held.recipe.dice_rolled, *soak)
    press(player, re.compile(f"^{weapon}"))


def test_a_gm_and_two_phones_from_initiative_to_rest(visit, axe, dice, campaign, gail, ann, ben, brin, corra):
    gm = visit(gail, f"/campaigns/{campaign.pk}/prep/")
    anns, bens = (visit(user, one.get_absolute_url(), phone=True) for user, one in ((ann, brin), (ben, corra)))
    write_a_wight(gm, axe)
    press(gm, "Add Bog wight")
    wight = gm.get_by_role("article", name="Bog wight")
    expect(wight).to_be_visible()

    dice.queue(4, 4, 4, 1)
    press(gm, "Call for initiative", "link")
    gm.get_by_role("button", name="Ambushed or trapped").click()
    expect(gm.locator("#round-bar")).to_contain_text("2 yet to roll")
    for player, character, face in ((anns, brin, 5), (bens, corra, 1)):
        figures = sheet(character)
        dice.queue(*[face] * figures.with_instinct(figures.skills["wildcraft"].recipe, "protection").dice_rolled)
        press(player, "Roll it")
    expect(gm.get_by_label("Initiative of Brin")).to_have_value("20")
    press(gm, "Begin round 1")
    expect(turn(anns)).to_contain_text("Your turn")
    expect(turn(bens)).to_contain_text("Allies’ turn")
    assert anns.evaluate("document.documentElement.scrollWidth") == 360
    axe(anns)

    attack(anns, brin, "Wand", dice, 3, 1, 1)
    expect(gm.locator("[data-figure='Bog wight: HP']")).to_have_text("5/12")
    expect(anns.locator("#foes")).to_contain_text("Badly hurt")
    press(anns, "End my turn")

    expect(gm.locator("#round-bar")).to_contain_text("Now: Enemies")
    dice.queue(5, 4, 3, 1)
    wight.get_by_role("button", name="Claws").first.click()
    expect(gm.locator("#on-sheets")).to_contain_text("1 hit")
    dice.queue(2, 2, 2, 1)
    press(anns, "Soak it")
    press(anns, "Take it")
    expect(gm.locator("[data-figure='Brin Underbough: HP']")).to_have_text("15/20")
    press(gm, "End phase")

    expect(turn(bens)).to_contain_text("Your turn")
    attack(bens, corra, "Sword", dice, 5)
    expect(gm.locator("#fallen")).to_contain_text("Bog wight")
    axe(gm)
    press(bens, "End my turn")
    press(gm, "Begin round 2")
    expect(anns.locator("#fight")).to_contain_text("Round 2")

    gm.on("dialog", lambda dialog: dialog.accept())
    gm.get_by_label("More for the fight").click()
    press(gm, "End the encounter")
    expect(anns.locator("#fight")).to_have_count(0)
    gm.get_by_label("More for the table").click()
    press(gm, "Call a Rest")
    for player in (anns, bens):
        press(player, "Recover", "link")
        player.locator("#drawer").get_by_role("button", name="Heal").click()
        expect(player.locator("[id^=prompt-]")).to_have_count(0)
    expect(gm.locator("[data-figure='Brin Underbough: HP']")).to_have_text("20/20")
    assert sheet(brin).soak.current == 9
