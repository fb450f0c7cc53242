import re

from playwright.sync_api import expect

from tests.fixtures.cast import do, sheet
from tests.fixtures.files import picture


def test_buying_in_place_once_and_undoing_it(visit, axe, ann, brin):
    do(ann, brin, type="award_xp", amount=14)
    page = visit(ann, f"/characters/{brin.pk}/spend/", phone=True)
    axe(page)
    page.get_by_role("button", name="Buy Deception 2 for 4 XP").dblclick()
    expect(page.locator('[data-figure="XP to spend"]')).to_have_text("11")
    expect(page.get_by_role("button", name="Buy Sneak Keep 5")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator('[data-figure="XP to spend"]')).to_have_text("15")
    assert sheet(brin).character.ranks["deception"] == 1


def test_every_tab_is_in_sight_and_leaves_a_phone_room_for_its_content(visit, ann, brin):
    do(ann, brin, type="award_xp", amount=30)
    page = visit(ann, f"/characters/{brin.pk}/ledger/", phone=True)
    tabs = page.get_by_role("navigation", name="Sheet").locator(":scope > a, summary")
    expect(tabs).to_have_count(5)
    for tab in tabs.all():
        expect(tab).to_be_in_viewport(ratio=0.95)
    expect(tabs.filter(has_text="Grow")).to_contain_text(f"{sheet(brin).character.pending.total} to pick")
    assert page.get_by_role("heading", name="Ledger").bounding_box()["y"] < 130


def test_spending_xp_by_keyboard_with_no_javascript(visit, ben, corra):
    page = visit(ben, f"/characters/{corra.pk}/spend/", java_script_enabled=False)
    page.get_by_role("button", name="Buy Craft 2 for 4 XP").press("Enter")
    expect(page.locator(".toast")).to_contain_text("Bought Craft 2")
    assert sheet(corra).character.xp_unspent == 2


def test_two_tabs_editing_one_note(visit, browser_errors, api, ann, brin):
    page = visit(ann, f"/characters/{brin.pk}/story/")
    page.route("**/story/", lambda route: route.abort() if route.request.method == "GET" else route.continue_())
    api(ann).put(f"/characters/{brin.pk}/prose/notes", {"text": "From the phone", "revision": 0})
    notes = page.get_by_label("Notes for you and the GM")
    notes.fill("From the laptop")
    expect(page.get_by_role("alert").filter(has_text="From the phone")).to_be_visible()
    expect(notes).to_have_value("From the laptop")
    page.unroute("**/story/")
    page.get_by_role("button", name="Save my text over it").click()
    expect(page.get_by_text("Not saved yet")).to_have_count(0)
    assert api(ann).get(f"/characters/{brin.pk}/prose").json()["notes"]["text"] == "From the laptop"
    browser_errors.clear()


def test_a_portrait_a_link_and_a_file(visit, axe, ann, brin):
    page = visit(ann, f"/characters/{brin.pk}/share/")
    page.get_by_label("Picture").set_input_files({"name": "brin.png", "mimeType": "image/png", "buffer": picture()})
    page.get_by_role("button", name="Upload").click()
    expect(page.locator("img.portrait")).to_be_visible()
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("Share link").input_value()
    axe(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    page.goto(link)
    axe(page)
    page.get_by_role("link", name="Characters").click()
    page.get_by_role("link", name="Import").first.click()
    page.get_by_label("Character file").set_input_files(download.value.path())
    page.get_by_role("button", name="Import").click()
    expect(page).to_have_url(re.compile(r"/characters/\w{12}/$"))
    assert ann.characters.count() == 2


def test_an_opened_sheet_reads_offline_until_signing_out(visit, axe, browser_errors, ann, brin):
    url = f"/characters/{brin.pk}/"
    page = visit(ann, url, phone=True, service_workers="allow")
    kept = f"async () => Boolean(await caches.match('{url}offline/', {{ignoreVary: true}}))"
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    assert any(page.wait_for_timeout(100) or page.evaluate(kept) for _ in range(200))

    def offline(cut):
        page.context.set_offline(cut)
        if cut:
            page.context.route("**/*", lambda route: route.abort())
        else:
            page.context.unroute("**/*")

    address = page.url
    page.context.route(
        address, lambda route: route.fulfill(status=503, body="Back soon", headers={"Emberwatch-Problem": "1"})
    )
    page.goto(address)
    expect(page.get_by_text("Back soon")).to_be_visible()
    page.context.route(address, lambda route: None)  # The server hangs.
    page.goto(address)
    expect(page.get_by_text("Offline copy")).to_be_visible()
    page.context.unroute(address)

    offline(True)
    page.goto(f"{address}spend/")
    expect(page.get_by_text("Offline copy")).to_be_visible()
    expect(page.get_by_text("Verdantweave Coat").last).to_be_visible()
    expect(page.locator(".notice")).to_have_css("border-left-width", "3px")
    axe(page)
    offline(False)
    page.goto(address)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("#site-menu")).to_contain_text("Sign in")
    offline(True)
    page.goto(address)
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    assert not page.evaluate(kept)
    browser_errors.clear()


def test_the_keyboard_stays_on_a_purchase_that_can_no_longer_be_afforded(visit, ann, brin):
    do(ann, brin, type="award_xp", amount=5)
    page = visit(ann, f"/characters/{brin.pk}/spend/")
    page.get_by_role("button", name="Buy Agility 3 for 6 XP").press("Enter")
    dearer = page.get_by_role("button", name="Buy Agility 4 for 8 XP")
    expect(dearer).to_be_disabled()
    expect(dearer).to_be_focused()


def test_an_upload_outlasts_the_time_limit_of_other_requests(visit, ann, brin):
    page, held = visit(ann, f"/characters/{brin.pk}/share/"), []
    page.evaluate("htmx.config.timeout = 100")
    page.route("**/portrait/", lambda route: held.append(route), times=1)
    page.get_by_label("Picture").set_input_files({"name": "brin.png", "mimeType": "image/png", "buffer": picture()})
    with page.expect_request("**/portrait/"):
        page.get_by_role("button", name="Upload").click()
    page.wait_for_timeout(300)
    page.evaluate("htmx.config.timeout = 0")
    held[0].continue_()
    expect(page.locator("img.portrait")).to_be_visible()
