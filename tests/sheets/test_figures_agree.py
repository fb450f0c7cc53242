import re
from io import BytesIO

from pypdf import PdfReader

from tests.fixtures.cast import do, sheet
from tests.fixtures.files import pdf_pages


def gauges_in(html, prefix=""):
    found = (re.search(rf'data-figure="{prefix}{name}">(-?\d+)\D+(\d+)', html) for name in ("HP", "Soak"))
    return [int(number) for match in found for number in match.groups()]


def test_sheet_party_screen_pdf_and_api_agree_and_return_to_the_start(api, web, campaign, gail, ann, brin):
    client, caller, url = web(gail), api(gail), f"/characters/{brin.pk}"

    def expect_everywhere(hp, max_hp, soak, max_soak):
        figures, data = [hp, max_hp, soak, max_soak], caller.get(url).json()
        assert gauges_in(client.get(f"{url}/").text) == figures
        assert gauges_in(client.get(campaign.get_absolute_url()).text, "Brin Underbough: ") == figures
        assert [data[gauge][part] for gauge in ("hp", "soak") for part in ("current", "max")] == figures
        printed = pdf_pages(caller.get(f"{url}/pdf"))[0].extract_text()
        assert f"{hp} of {max_hp}" in printed
        assert f"Soak {soak} of {max_soak}" in printed

    do(ann, brin, type="take_damage", amount=12, boxes=2, soak_roll=7)
    expect_everywhere(15, 20, 11, 13)
    coat = next(each.id for each in sheet(brin).character.items if each.place == "worn")
    for _ in range(10):
        do(ann, brin, type="place_item", item=coat, place="stowed")
        do(ann, brin, type="place_item", item=coat, place="worn")
    expect_everywhere(15, 20, 11, 13)
    award = do(gail, brin, type="award_xp", amount=15).receipt.entry
    expect_everywhere(20, 25, 11, 13)
    do(gail, brin, type="undo", entry=award)
    expect_everywhere(15, 20, 11, 13)


def test_figures_return_to_where_they_began(api, web, campaign, ann, gail, brin):
    def figures():
        own = api(ann).get(f"/characters/{brin.pk}").json()
        assert own in api(gail).get(f"/campaigns/{campaign.pk}").json()["party"]
        page = web(ann).get(f"/characters/{brin.pk}/").text
        assert f'data-figure="HP">{own["hp"]["current"]}</b> / {own["hp"]["max"]}' in page
        assert f'data-figure="Soak">{own["soak"]["current"]}</b> / {own["soak"]["max"]}' in page
        printed = PdfReader(BytesIO(api(ann).get(f"/characters/{brin.pk}/pdf").getvalue())).pages[0].extract_text()
        return own | {"printed": printed}

    state = do(ann, brin, type="take_damage", amount=9, boxes=4, soak_roll=4).seat.state
    coat, start = next(carried.id for carried in state.items if carried.place == "worn"), figures()
    for place in ("stowed", "worn") * 10:
        do(ann, brin, type="place_item", item=coat, place=place)
    award = do(gail, brin, type="award_xp", amount=15).receipt.entry
    risen = figures()
    assert risen["hp"] == {"current": 20, "max": 25}
    assert risen["printed"] != start["printed"]
    do(gail, brin, type="undo", entry=award)
    assert figures() == start
