from playwright.sync_api import expect


def test_the_gm_asks_and_a_player_rolls_with_the_odds_in_view(visit, axe, campaign, gail, ann, brin, dice):
    player = visit(ann, f"/characters/{brin.pk}/", phone=True)
    gm = visit(gail, f"/campaigns/{campaign.pk}/rolls/")
    gm.get_by_role("link", name="Call a roll").click()
    gm.get_by_label("Difficulty").fill("20")
    gm.get_by_role("button", name="History").click()

    drawer = player.locator("#drawer")
    player.get_by_role("link", name="Roll it").click()
    drawer.get_by_label("Minor Advantage").check()
    influence = drawer.get_by_role("button", name="Influence")
    expect(influence).to_have_accessible_name("Influence 6k3 31%")
    expect(drawer.locator("#roll-odds")).to_contain_text("against Difficulty 20")
    axe(player)
    dice.queue(6, 4, 4, 3, 2, 2)
    influence.click()
    expect(drawer).to_contain_text("6k3: History 3 + Influence 1 + Minor Advantage 2")
    expect(drawer.locator(".total")).to_have_text("17")
    expect(drawer.locator(".die.surged")).to_have_count(1)
    expect(drawer.locator(".die.dropped")).to_have_count(2)

    expect(gm.locator(".roll-log")).to_contain_text("Failure at Difficulty 20")
    axe(gm)


def test_rolling_works_without_javascript(visit, ann, brin, dice):
    page = visit(ann, f"/characters/{brin.pk}/roll/?kind=free", java_script_enabled=False)
    page.get_by_label("Dice", exact=True).fill("3")
    page.get_by_role("button", name="Update the odds").click()
    assert "csrf" not in page.url
    dice.queue(6, 6, 6)
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(".total")).to_have_text("18")


def test_the_odds_page_follows_its_form(visit, axe):
    page = visit(None, "/odds/", dark=True)
    page.get_by_label("Second pool's dice", exact=True).fill("8")
    page.get_by_label("Second pool's Keep", exact=True).fill("4")
    expect(page.locator("#pools")).to_contain_text("71% against Difficulty 20")
    axe(page)
