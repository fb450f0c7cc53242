import json
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from markupsafe import escape

from characters import prose
from tests.fixtures.cast import do, sheet
from tests.fixtures.files import AWKWARD_NAMES, pdf_pages, pdf_text
from tests.fixtures.homebrew import brew

POINTS = {"a4": (595, 842), "letter": (612, 792)}


def squeezed(text):
    return "".join(text.split())


def text_positions(page):
    found = []

    def note(text, outer, inner, *_):
        if text.strip():
            found.append((outer[4] + inner[4] * outer[0], outer[5] + inner[5] * outer[3]))

    page.extract_text(visitor_text=note)
    return found


def paragraph_starts(page):
    starts = {}

    def note(text, outer, inner, *_):
        for word in ("Hello", "ש"):
            if word in text:
                starts[word] = outer[4] + inner[4] * outer[0]

    page.extract_text(visitor_text=note)
    return starts


def test_page_one_has_all_that_is_needed_at_the_table(api, ann, brin):
    first = pdf_pages(api(ann).get(f"/characters/{brin.pk}/pdf"))[0].extract_text()
    wanted = ["Brin Underbough", "Hedgehog", "20 of 20", "13 of 13", "Perseverance", "Wildcraft", "Soulsong", "Dagger"]
    assert [
        words for words in (*wanted, "Arcane Charm", "Verdantweave Coat", "Heal (Keep 3)") if words not in first
    ] == []


@pytest.mark.parametrize("paper", POINTS)
def test_a_full_character_loses_nothing_on_paper(api, ann, veteran, paper):
    reply = api(ann).get(f"/characters/{veteran.pk}/pdf", {"paper": paper})
    pages, text = pdf_pages(reply), squeezed(pdf_text(reply))
    width, height = POINTS[paper]
    assert (round(pages[0].mediabox.width), round(pages[0].mediabox.height)) == (width, height)
    assert "Difficulties" in pages[0].extract_text()
    talents = [taken.talent.description[-20:] for taken in sheet(veteran).character.talents]
    assert [words for words in (*talents, "Mending 30", "LASTWORDS", "W" * 100) if squeezed(words) not in text] == []
    assert all(25 < x < width - 25 and 15 < y < height - 25 for page in pages[:3] for x, y in text_positions(page))


def test_cards_blank_sheet_and_party_summary(api, ann, gail, veteran, campaign):
    cards = api(ann).get(f"/characters/{veteran.pk}/pdf", {"document": "cards"})
    assert len(pdf_pages(cards)) == 6  # 52 cards, nine to a page.
    assert len(pdf_pages(api(ann).get("/blank-sheet", {"paper": "letter"}))) == 2
    (party,) = pdf_pages(api(gail).get(f"/campaigns/{campaign.pk}/pdf"))
    assert all(name in party.extract_text() for name in ("Brin Underbough", "Corra Flint", "Willpower"))


def test_a_glyph_that_no_font_has_is_reported(api, web, ann, brin):
    do(ann, brin, type="rename", name="Ωμέγα 🫎")
    reply = api(ann).get(f"/characters/{brin.pk}/pdf")
    assert reply["X-Missing-Glyphs"] == "U+1FACE"
    assert "U+1FACE" in pdf_text(reply)
    assert "No font has 🫎" in web(ann).get(f"/characters/{brin.pk}/share/").content.decode()


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_itself_everywhere(api, web, ann, pictured_brin, name):
    do(ann, pictured_brin, type="rename", name=name)
    url, client = f"/characters/{pictured_brin.pk}", web(ann)
    for page in (f"{url}/", "/characters/", f"/s/{pictured_brin.share_token}/"):
        assert f">{escape(name)}<" in client.get(page).content.decode()
    printed = api(ann).get(f"{url}/pdf")
    assert squeezed(name.replace("🫎", "")) in squeezed(pdf_pages(printed)[0].extract_text())
    assert ("X-Missing-Glyphs" in printed) == ("🫎" in name)
    file = client.get(f"{url}/export/")
    assert json.loads(file.content)["character"]["name"] == name
    file_name = unquote(file["Content-Disposition"].split("=", 1)[1]).removeprefix("utf-8''").strip('"')
    assert file_name == {'O\'Hare "Red" / II': "O'Hare Red II", "<b>x</b>": "b x b"}.get(name, name) + ".json"
    heading = MarkdownIt().parse(api(ann).get(f"{url}/markdown").content.decode())[1]
    assert [(token.type, token.content) for token in heading.children] == [("text", name)]


def test_page_one_has_actions_reactions_and_counters_as_have_cards_and_the_offline_copy(api, web, ann, brin):
    uses = [{"name": "Leaps", "maximum": 3, "resets": "rest"}]
    do(ann, brin, type="grant_talent", talent=brew(ann, "Bound", types=["reaction"], counters=uses).key, reason="Gift")
    first = squeezed(pdf_pages(api(ann).get(f"/characters/{brin.pk}/pdf"))[0].extract_text())
    assert all(
        squeezed(words) in first for words in ("2 Actions a turn", "1 Reaction a round (Dodge, Bound)", "Leaps: 3 of 3")
    )
    assert "Leaps:3of3" in squeezed(pdf_text(api(ann).get(f"/characters/{brin.pk}/pdf", {"document": "cards"})))
    assert "Leaps: 3 of 3" in web(ann).get(f"/characters/{brin.pk}/offline/").text


def test_private_notes_print_only_when_asked_for_and_a_pdf_has_no_policy(api, web, ann, brin):
    [private] = (name for name, field in prose.FIELDS.items() if field.readers == "owner")
    api(ann).put(f"/characters/{brin.pk}/prose/{private}", {"text": "Zanzibar", "revision": 0})
    replies = [web(ann).get(f"/characters/{brin.pk}/pdf/", asked) for asked in ({}, {"private_notes": "on"})]
    assert ["Zanzibar" in pdf_text(reply) for reply in replies] == [False, True]
    assert "Content-Security-Policy" not in replies[0]


def test_a_name_is_set_in_one_face(api, ann, brin):
    do(ann, brin, type="rename", name="Nguyễn Thị Hường")
    faces = set()

    def note(text, outer, inner, font, size):
        if text.strip() and size == 22:
            faces.add(font["/BaseFont"].partition("+")[2])

    pdf_pages(api(ann).get(f"/characters/{brin.pk}/pdf"))[0].extract_text(visitor_text=note)
    assert [face.startswith("SourceSans3") for face in faces] == [True]


def test_a_right_to_left_paragraph_starts_at_the_right(api, ann, brin):
    api(ann).put(f"/characters/{brin.pk}/prose/notes", {"text": "שלום עולם.\nHello world.", "revision": 0})
    starts = paragraph_starts(pdf_pages(api(ann).get(f"/characters/{brin.pk}/pdf"))[-1])
    assert starts["ש"] > starts["Hello"] + 150


def test_a_right_to_left_card_starts_at_the_right(api, ann, brin):
    do(ann, brin, type="grant_talent", talent=brew(ann, "Bound", description="שלום.\nHello.").key, reason="Gift")
    starts = paragraph_starts(pdf_pages(api(ann).get(f"/characters/{brin.pk}/pdf", {"document": "cards"}))[0])
    assert starts["ש"] > starts["Hello"] + 100
