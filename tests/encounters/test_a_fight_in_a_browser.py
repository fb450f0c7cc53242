from playwright.sync_api import expect

from tests.fixtures.cast import sheet


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def strip(page):
    return page.get_by_role("region", name="Fight")


def write_a_wight(gm, axe):
    press(gm, "Write one", "link")
    for label, text in {"Name": "Bog wight", "HP": "12", "Soak": "2", "Dice": "4"}.items():
        gm.locator("#drawer").get_by_label(label, exact=True).first.fill(text)
    gm.get_by_role("textbox", name="Attack 1").fill("Claws")
    axe(gm)
    press(gm, "Save")


def attack_the_wight(player, attack, dice, face):
    player.locator(f"a[href$='attack={attack.key}']").click()
    dice.queue(*[face] * attack.recipe.dice_rolled)
    player.locator("#roll-button").click()
    expect(player.get_by_role("checkbox", name="Bog wight")).to_be_checked()
    press(player, "Send it to the GM")
    expect(player.locator("#send-to-enemies")).not_to_be_visible()
    player.keyboard.press("Escape")


def test_a_gm_and_two_players_from_initiative_to_rest(visit, axe, dice, campaign, gail, ann, ben, brin, corra):
    gm = visit(gail, f"/campaigns/{campaign.pk}/prep/")
    phone, laptop = visit(ann, brin.get_absolute_url(), phone=True), visit(ben, corra.get_absolute_url())
    write_a_wight(gm, axe)
    press(gm, "Add Bog wight")
    wight = gm.get_by_role("article", name="Bog wight")
    expect(wight).to_be_visible()

    dice.queue(4, 4, 4, 1)
    press(gm, "Call for initiative", "link")
    press(gm, "Ambushed or trapped")
    for player, character, face in ((phone, brin, 5), (laptop, corra, 1)):
        figures = sheet(character)
        press(player, "Roll it", "link")
        dice.queue(*[face] * figures.with_instinct(figures.skills["wildcraft"].recipe, "protection").dice_rolled)
        player.locator("#roll-button").click()
        press(player, "Done", "link")
    expect(strip(phone)).to_contain_text("Initiative 20")
    press(gm, "Begin round 1")
    expect(strip(phone)).to_contain_text("Your turn")
    expect(strip(laptop)).to_contain_text("Allies’ turn")
    expect(phone.get_by_role("button", name="End my turn")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    axe(phone)

    thrown = next(each for each in sheet(brin).attacks if each.skill.key == "thrown")
    attack_the_wight(phone, thrown, dice, 4)
    expect(wight).to_contain_text("8 Physical from Brin")
    axe(gm)
    dice.queue(1, 1)
    press(wight, "Soak with 2")
    expect(strip(phone)).to_contain_text("Bog wight (badly hurt)")
    press(phone, "End my turn")

    expect(gm.locator("#round-bar")).to_contain_text("Now: Enemies")
    dice.queue(5, 4, 3, 1)
    press(wight, "Claws")
    press(phone, "Soak it", "link")
    phone.get_by_role("spinbutton", name="Soak boxes to commit").fill("2")
    expect(phone.locator("[data-figure='Expected loss']")).to_have_text("5.0")
    dice.queue(3, 4)
    press(phone, "Roll Soak")
    press(phone, "Apply: lose 5 HP")
    expect(gm.locator("[data-figure='Brin Underbough: HP']")).to_have_text("15/20")
    press(gm, "End phase")

    expect(strip(laptop)).to_contain_text("Your turn")
    attack_the_wight(laptop, sheet(corra).attacks[0], dice, 5)
    press(wight, "Take it")
    expect(gm.locator("#fallen")).to_contain_text("Bog wight")
    press(laptop, "End my turn")
    press(gm, "Begin round 2")
    expect(strip(phone)).to_contain_text("Round 2")

    gm.on("dialog", lambda dialog: dialog.accept())
    gm.get_by_label("More for the fight").click()
    press(gm, "End the encounter")
    expect(strip(phone)).to_have_count(0)
    gm.get_by_label("More for the table").click()
    press(gm, "Call a Rest")
    for player in (phone, laptop):
        player.locator("[id^=prompt-]").get_by_role("link").click()
        player.locator("#drawer").get_by_role("button", name="Heal").click()
        expect(player.locator("[id^=prompt-]")).to_have_count(0)
    expect(phone.locator("#main [data-figure=HP]")).to_have_text("20")
    assert sheet(brin).soak.current == 11
