from playwright.sync_api import expect

from emberfall import parties
from emberfall.models import SavedParty
from rules.emberfall.game import EMBERFALL
from tests.fixtures.browser import settled
from tests.fixtures.emberfall import acted, founded


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    expect(page.locator("html.busy")).to_have_count(0)


def open_tab(page, name):
    page.get_by_role("navigation", name="Party").get_by_role("link", name=name).click()


def test_a_guest_builds_a_party_wins_a_fight_rests_shops_and_levels_up_on_a_phone(visit, axe, dice):
    page = visit(None, "/emberfall/new/", phone=True)
    page.get_by_label("Name").fill("Brannoc")
    page.get_by_role("radio", name="Stonekin").check()
    page.get_by_role("radio", name="Berserker").check()
    expect(page.locator("#vitality > summary")).to_contain_text("24")
    page.get_by_role("checkbox", name="Athletics").check()
    page.get_by_role("button", name="Set out").click()

    page.get_by_role("link", name="Recruit a hero").click()
    page.get_by_text("Start from a ready-made hero").click()
    page.get_by_role("link", name="Isaude Vell").click()
    page.get_by_role("button", name="Join the party").click()
    expect(page.locator("#member-2")).to_contain_text("Isaude Vell")

    open_tab(page, "Fight")
    for _ in range(2):
        press(page, "Road Bandit: one more")
    expect(page.locator(".muster")).to_contain_text("3 × Road Bandit")
    press(page, "Begin the fight")
    page.get_by_role("radio", name="Road Bandit 2").check()
    dice.queue(20, 1)
    press(page, "Strike")
    expect(page.locator(".story")).to_contain_text(
        "Road Bandit 2 takes 17 damage (1 + 4 + 12 for the Triumph) and falls"
    )

    page.reload()
    expect(page.locator("#turn")).to_have_text("Isaude Vell’s turn")
    axe(page)
    for part in (".field-of-battle", ".story", ".dock"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    dice.queue(2, 6, 6, 19, 1, 19, 5)
    press(page, "Fan of Sparks")
    expect(page.locator("#friend-1")).to_contain_text("19/24")
    dice.queue(15, 8)
    press(page, "Strike")
    expect(page.locator(".ending")).to_contain_text("Victory +75 XP +18 gold")

    page.get_by_role("link", name="Back to the party").click()
    dice.queue(3, 3)
    press(page, "Take a breather")
    expect(page.locator("#member-1")).to_contain_text("23/24")
    page.get_by_label("XP", exact=True).fill("75")
    press(page, "Award")
    expect(page.locator(".party-head")).to_contain_text("Level 2")
    expect(page.locator("#member-1")).to_contain_text("34/35")

    open_tab(page, "Pack and shop")
    press(page, "Buy Healing Draught")
    expect(page.locator("#pack")).to_contain_text("Healing Draught")
    expect(page.locator(".party-head")).to_contain_text("43 gold")

    open_tab(page, "Party")
    page.get_by_role("link", name="Sheet of Isaude Vell").click()
    press(page, "Learn Dazzle")
    page.get_by_role("link", name="Test Lore").click()
    dice.queue(1, 17)
    press(page, "Roll Lore")
    press(page, "Adaptable")
    expect(page.locator("#drawer")).to_contain_text("17 + 8 = 25 against 12, a success")


def test_choices_outlast_other_forms_other_phones_and_a_quick_action(visit, ann, band):
    page = visit(ann, f"/emberfall/{band.pk}/fight/")
    expect(page.locator("html")).to_have_attribute("data-connection", "open")
    for _ in range(2):
        press(page, "Road Bandit: one more")
    page.locator("summary", has_text="Difficulty:").click()
    press(page, "Hard")
    expect(page.locator(".muster")).to_contain_text("on Hard")
    expect(page.get_by_role("spinbutton", name="Road Bandit")).to_have_value("2")

    press(page, "Begin the fight")
    aim, edge = page.get_by_role("radio", name="Road Bandit 2"), page.locator("[name=edge]")
    aim.check()
    page.get_by_text("Options").click()
    edge.check()
    expect(page.get_by_role("button", name="Strike")).to_contain_text("Edge")
    page.get_by_text("Options").click()
    press(page, "Rally")
    press(page, "Do it anyway")
    parties.act(ann, band.pk, EMBERFALL.read_action({"type": "rename", "name": "The Late Watch"}))
    expect(page.get_by_role("heading", level=1)).to_have_text("The Late Watch")
    expect(page.get_by_role("button", name="Strike")).to_contain_text("Edge")
    expect(aim).to_be_checked()
    expect(edge).to_be_checked()


def test_two_guests_finish_a_fight_together_on_their_own_phones(visit, axe, dice):
    host = visit(None, "/emberfall/", phone=True)
    host.get_by_role("checkbox", name="Isaude").uncheck()
    press(host, "Set out")
    host.get_by_role("link", name="Invite players").click()
    host.get_by_label("Your name").fill("Odo")
    press(host, "Make a link")
    friend = visit(None, host.get_by_label("Invitation link", exact=True).input_value(), phone=True)
    friend.get_by_label("Your name").fill("Wren")
    press(friend, "Join the party")
    for hero, player in (("Hedda Flint", "You"), ("Pim Underbough", "Wren")):
        host.get_by_role("group", name=hero).get_by_role("button", name=player).click()
        expect(host.get_by_role("group", name=hero).get_by_role("button", pressed=True)).to_have_text(player)
    axe(host)

    for page in (friend, host):
        open_tab(page, "Fight")
    press(host, "Road Bandit: one more")
    press(host, "Begin the fight")
    expect(friend.locator(".dock")).to_contain_text("Waiting for Odo")
    expect(friend.get_by_role("button", name="Strike")).to_have_count(0)
    dice.queue(15, 1)
    press(host, "Strike")
    expect(host.locator(".dock")).to_contain_text("Waiting for Wren")
    dice.queue(20, 6, 6)
    press(friend, "Strike")
    for page in (friend, host):
        expect(page.locator(".ending")).to_contain_text("Victory")
    open_tab(host, "History")
    expect(host.get_by_role("row", name="Pim Underbough strikes")).to_contain_text("Wren")


def test_a_party_that_was_opened_can_be_read_offline(visit, ann, band):
    page = visit(ann, f"/emberfall/{band.pk}/", phone=True, service_workers="allow")
    page.evaluate(
        """async () => {
          while (!navigator.serviceWorker.controller || !(await caches.match("offline/", {ignoreVary: true})))
            await new Promise((resolve) => setTimeout(resolve, 50));
        }"""
    )
    page.context.route("**/fight/", lambda route: route.abort())
    page.context.set_offline(True)
    page.goto(f"/emberfall/{band.pk}/fight/")
    expect(page.locator("#main")).to_contain_text("Offline copy")
    expect(page.locator("#main")).to_contain_text("Glass Lance")


def test_enter_moves_no_gold_and_every_move_is_in_sight_on_a_small_phone(visit, ann):
    saved = founded(ann, "tamsin")
    acted(saved, "award", xp=10_000)
    page = visit(ann, saved.get_absolute_url(), viewport={"width": 320, "height": 568})
    page.get_by_label("Gold", exact=True).fill("10")
    page.keyboard.press("Enter")
    press(page, "Pay out the gold")
    expect(page.locator(".party-head")).to_contain_text("15 gold")
    for item in ("healing-draught", "ember-tonic"):
        acted(saved, "loot", item=item)
    acted(saved, "teach_skill", member=1, skill="dawn-hymn")
    acted(saved, "start_fight", enemies={"barrow-bones": 1})
    page.goto(f"{saved.get_absolute_url()}fight/")
    expect(page.locator(".move")).to_have_count(13)
    for move in page.locator(".move").all():
        expect(move).to_be_in_viewport(ratio=0.99)


def test_the_chapter_is_played_to_an_ending_on_a_phone(visit, ann, band, axe, dice):
    page = visit(ann, f"/emberfall/{band.pk}/tale/", phone=True)

    def choose(label, *faces):
        dice.queue(*faces)
        settled(page)
        press(page, label)

    choose("Begin The Bell at Lowwater")
    expect(page.locator("#choices")).to_contain_text("Persuade, Difficulty 11")
    axe(page)
    for label in ("Show us the tower", "Go down to the square", "Look for Gannet"):
        choose(label)
    choose("Describe the crowd", 2)
    choose("Meet her")
    choose("Strike", 20, 8)
    choose("Strike", 20, 6)
    expect(page.locator("#scene")).to_contain_text("Victory")
    choose("Go on")
    for label in ("Go down to the slipway", "Leave him the price", "Take the rope"):
        choose(label)
    choose("Read the ripples", 19)
    for label in ("Show them the clapper", "Go toward the bell", "no time", "pilgrim’s greeting", "Take the steps"):
        choose(label)
    choose("Cross on the barrels", 2)
    choose("Lucky", 19)
    choose("Go in to the abbot")
    choose("Who is that keeping your door", 19)
    choose("Swear that the town will ask", 19)
    acted(band, "award", xp=10_000)
    choose("Take the head")
    expect(page.locator("#battle")).to_contain_text("Conger 3")
    while SavedParty.objects.get().read().fighting:
        acted(band, "play_on")
    choose("Go on")
    expect(page.locator("#scene")).to_contain_text("The Loan of a Bell")
    choose("Close the tale")
    expect(page.locator("#side-tales")).to_contain_text("The Widow’s Bees")
