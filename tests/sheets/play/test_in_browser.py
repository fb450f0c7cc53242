from playwright.sync_api import expect

from tests.fixtures.cast import sheet


def hp(page):
    return page.locator("#main [data-figure=HP]")


def test_a_waiting_hit_is_soaked_dodged_and_undone_on_a_phone(visit, axe, dice, ann, brin, waiting_hit):
    page = visit(ann, f"/characters/{brin.pk}/", phone=True)
    page.get_by_role("button", name="HP").tap()
    for name in ("Damage", "Heal"):
        button = page.get_by_role("button", name=name, exact=True)
        expect(button).to_be_in_viewport(ratio=1)
        assert button.bounding_box()["height"] >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("Escape")
    page.evaluate("scrollTo(0, 1200)")
    expect(page.get_by_role("button", name="Soak it")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Options for the hit").tap()
    # It opens with enough for 18 damage on an average roll.
    expect(page.get_by_role("spinbutton", name="Soak boxes to commit")).to_have_value("6")
    for _ in range(4):
        page.get_by_role("button", name="Soak boxes to commit: one less").tap()
    expect(page.locator("[data-figure='Expected loss']")).to_have_text("11.0")
    axe(page)
    dice.queue(3, 4, 6, 2)
    page.get_by_role("button", name="Roll Soak").tap()
    expect(page.locator("#loss")).to_have_text("11")
    page.locator("#drawer").get_by_role("button", name="Dodge").tap()
    expect(hp(page)).to_have_text("17")
    page.get_by_role("button", name="Undo").tap()
    expect(hp(page)).to_have_text("20")


def test_five_presses_of_damage_count_five_behind_a_slow_reply(visit, ann, brin):
    page, held = visit(ann, f"/characters/{brin.pk}/", phone=True), []
    page.route(page.url, lambda route: route.continue_() if held else held.append(route))
    page.get_by_role("button", name="HP").tap()
    for _ in range(5):
        page.get_by_role("button", name="Damage", exact=True).tap()
        page.wait_for_timeout(500)
    expect(hp(page)).to_have_text("20")
    held[0].continue_()
    expect(hp(page)).to_have_text("15")
    assert sheet(brin).hp.current == 15


def test_the_boxes_follow_the_damage_until_the_player_sets_them(visit, ann, brin):
    page = visit(ann, f"/characters/{brin.pk}/", phone=True)
    page.get_by_role("button", name="HP").tap()
    page.get_by_role("link", name="Take a hit").tap()
    damage, boxes = page.locator("#drawer [name=amount]"), page.get_by_role("spinbutton", name="Soak boxes to commit")
    # A box stops 3.5 on average.
    for amount, fewest in (("7", "2"), ("18", "6")):
        damage.fill(amount)
        expect(boxes).to_have_value(fewest)
    boxes.fill("0")
    for amount in ("9", "12"):
        damage.fill(amount)
        expect(page.locator("[data-figure='Expected loss']")).to_have_text(f"{amount}.0")
    expect(boxes).to_have_value("0")


def test_only_the_latest_undo_is_offered_and_the_keyboard_goes_on_after_it(visit, ann, brin):
    page = visit(ann, f"/characters/{brin.pk}/")
    for name, left in (("Damage", "19"), ("Heal", "20")):
        page.get_by_role("button", name=name, exact=True).click()
        expect(hp(page)).to_have_text(left)
    page.get_by_role("button", name="Undo").press("Enter")
    expect(hp(page)).to_have_text("19")
    expect(page.locator("#main")).to_be_focused()
