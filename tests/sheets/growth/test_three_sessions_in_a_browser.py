"""Ann on a phone and Gail at a laptop, each seeing the other's moves arrive."""

from django.core.management import call_command
from playwright.sync_api import expect

from tests.fixtures.cast import sheet


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()
    expect(page.locator("html.busy")).to_have_count(0)


def open_live(page, path):
    page.goto(path)
    expect(page.locator("html[data-connection=open]")).to_be_attached()


def award(gm, button, hours):
    if button == "Record a session":
        gm.get_by_label("More for the table").click()
    press(gm, button, "link")
    gm.get_by_label("Hours").fill(hours)
    press(gm, "Award to everyone")
    expect(gm.locator("#session-form")).to_be_hidden()


def choose_shift(player, up, down, reason):
    player.get_by_label(f"Raise {up}").check()
    player.get_by_label(f"Lower {down}").check()
    player.get_by_label("What brought it about?").fill(reason)


def test_three_sessions_as_player_and_gm(visit, axe, campaign, ann, gail, brin):
    url, party = brin.get_absolute_url(), campaign.get_absolute_url()
    gm, player = visit(gail, party), visit(ann, url, phone=True)

    # The first is recorded afterwards: 11 XP, a shift, and the first step of a plan.
    open_live(player, f"{url}grow/?show=plan")
    player.get_by_label("Add a goal").fill("Sneak Keep 5")
    press(player, "Add")
    expect(player.get_by_label("Add a goal")).to_have_value("")
    award(gm, "Record a session", "3")
    press(player, "Buy Sneak 5 for 10 XP")
    expect(player.locator(".steps li")).to_have_count(1)
    open_live(player, f"{url}grow/?show=instincts")
    choose_shift(player, "Protection", "Curiosity", "Pulled Corra from the fire")
    press(player, "Shift")
    expect(player.locator(".drift")).to_contain_text("Pulled Corra from the fire")
    expect(player.get_by_role("button", name="Shift", exact=True)).to_be_disabled()
    expect(player.get_by_label("What brought it about?")).to_have_value("")

    # The second is played live: a bargain, a scene shift, and then level 2.
    press(gm, "Start a session")
    gm.goto(f"{url}grow/?show=instincts")
    bargain = gm.locator("#offer-bargain")
    bargain.get_by_label("The benefit").fill("The rope holds")
    bargain.get_by_label("Rises").select_option("aggression")
    bargain.get_by_label("Falls").select_option("kinship")
    press(gm, "Offer the bargain")
    player.get_by_text("A Devil’s Bargain waits for your answer").click()
    expect(player.get_by_text("The rope holds")).to_be_visible()
    axe(player)
    press(player, "Accept")
    open_live(gm, party)
    choose_shift(player, "Influence", "Perseverance", "The parley")
    press(player, "Ask for a scene shift")
    press(gm, "Approve")
    expect(player.locator(".drift")).to_contain_text("Scene shift. The parley")
    open_live(player, url)
    award(gm, "End the session", "4")
    expect(player.locator("#pending")).to_contain_text("4 picks to make")
    press(player, "Pick now", "link")
    player.get_by_role("button", name="Innovation 1 → 2").click()
    for talent in ("Air Strike", "Aquatic", "Armored"):
        player.get_by_role("searchbox").fill(talent)
        press(player, f"Take {talent}")
    expect(player.get_by_text("Did an Instinct shift?")).to_be_visible()

    # The third brings level 3, and the GM takes back an old purchase with what rests on it.
    award(gm, "Record a session", "4")
    player.goto(f"{url}grow/?show=plan")
    press(player, "Buy Sneak Keep 5 for 25 XP")
    expect(player.get_by_text("Reached")).to_be_visible()
    open_live(player, f"{url}ledger/")
    gm.goto(f"{url}ledger/")
    press(gm, "Undo line 3", "link")
    expect(gm.locator("#drawer")).to_contain_text("Bought Sneak Keep 5")
    axe(gm)
    press(gm, "Undo all 2 lines")
    expect(player.locator(".ledger s")).to_have_text(["Bought Sneak Keep 5", "Bought Sneak 5"])
    press(player, "Look back", "link")
    player.get_by_label("To").select_option(label="After session 1")
    expect(player.locator(".stat", has_text="XP earned")).to_contain_text("11")

    gm.goto(f"{url}grow/?show=gm")
    ruling = gm.locator("#override-set_rank")
    ruling.get_by_text("Set a rank").click()
    ruling.get_by_label("Skill").select_option("craft")
    ruling.get_by_label("New rank").fill("5")
    ruling.get_by_label("Reason").fill("A winter at the forge")
    ruling.get_by_role("button", name="Apply").click()
    expect(gm.locator(".toast")).to_contain_text("Craft set to Rank 5: A winter at the forge")

    state = sheet(brin).character
    assert (state.level, state.xp_earned, state.xp_unspent, state.ranks["sneak"]) == (3, 37, 38, 4)
    assert list(state.instincts.values()) == [1, 3, 2, 2, 2, 2, 4]
    call_command("verify")
