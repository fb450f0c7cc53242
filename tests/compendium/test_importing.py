import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from compendium.kinds import GEAR, TALENT
from compendium.library import own_entries
from tests.factories import SAMPLES, sample
from tests.fixtures.cast import do, sheet
from tests.fixtures.homebrew import brew

PAGE = (SAMPLES / "talents.txt").read_bytes()
PACK = (SAMPLES / "pack-v1.json").read_bytes()
IMPORT_PAGE = "/compendium/library/import/"


def bring(client, data, query="format=text"):
    return client.post(f"/talents/import?{query}", data if isinstance(data, bytes) else data.encode())


def problem(response):
    assert response.status_code == 422
    return response.json()["problems"][0]["message"]


@pytest.mark.parametrize(("name", "format"), [("txt", "text"), ("csv", "csv"), ("xlsx", "xlsx")])
def test_a_preview_gives_the_expected_talents_and_saves_nothing(api, ann, name, format):
    reply = bring(api(ann), (SAMPLES / f"talents.{name}").read_bytes(), f"format={format}&preview=true")
    assert reply.json()["talents"] == sample("talents.expected")["talents"]
    assert not ann.library.exists()


def test_a_second_import_updates_and_keeps_the_modifiers(api, ann):
    assert bring(api(ann), PAGE, "accept_suggestions=true").json()["counts"] == {"new": 5, "changed": 0, "same": 0}
    reply = bring(api(ann), PAGE.replace(b"30 feet", b"60 feet")).json()
    assert reply["counts"] == {"new": 0, "changed": 1, "same": 4}
    assert [each["field"] for each in reply["changes"][1]["differences"]] == ["Description"]
    talents = own_entries(ann, TALENT)
    assert [*talents] == ["bramble-coat", "burrowers-sense", "cafe-gossip", "second-wind", "shield-wall"]
    assert [modifier.text for modifier in talents["burrowers-sense"].modifiers] == [
        "+1 Keep on Awareness (underground)"
    ]


def test_an_imported_prerequisite_holds(api, ann, brin):
    bring(api(ann), PAGE)
    reply = api(ann).post(f"/characters/{brin.pk}/actions", {"type": "pick_talent", "talent": "shield-wall"})
    assert problem(reply) == "Shield Wall needs Second Wind first."


def test_importing_one_of_the_known_twelve_keeps_it_working(api, ann, brin):
    bring(api(ann), "Armored\nPassive\nGain +6 Soak.\n#Defense", "accept_suggestions=true")
    do(ann, brin, type="pick_talent", talent="armored")
    assert sheet(brin).soak.maximum.total == 13 + 6


def test_a_row_with_no_name_is_named_and_the_count_is_what_the_list_shows(api, ann):
    names = ["Dash", "", "9 Lives", "美咲", "🔥"]
    reply = bring(api(ann), "Name,Type\n" + "".join(f"{name},Passive\n" for name in names), "format=csv").json()
    assert [(each["place"], each["reason"]) for each in reply["unplaced"]] == [("Row 3", "It has no name.")]
    assert reply["counts"]["new"] == api(ann).get("/talents", {"source": "mine"}).json()["count"] == 4


def test_names_with_one_slug_stay_apart_however_often_they_are_imported(api, ann):
    bring(api(ann), "Name,Type\nDash,Action\nDash+,Passive", "format=csv")
    assert bring(api(ann), "Name,Type\nDash+,Passive\nDash,Action", "format=csv").json()["counts"]["same"] == 2


def test_a_cycle_is_refused_and_a_missing_prerequisite_is_pointed_out(api, ann):
    header = "Name,Type,Requires\n"
    doubts = bring(api(ann), header + "Dash,Action,Duck", "format=csv").json()["doubts"]
    assert any("It needs Duck" in doubt["reason"] for doubt in doubts)
    message = problem(bring(api(ann), header + "Duck,Action,Dash", "format=csv"))
    assert re.search("circle: (Dash needs Duck, which needs Dash|Duck needs Dash, which needs Duck)", message)
    assert ann.library.count() == 1


def test_an_empty_or_oversized_file_and_a_full_library_are_refused(api, ann, settings):
    assert "No Talent could be read" in problem(bring(api(ann), "Just a sentence."))
    assert "No Talent could be read" in problem(bring(api(ann), ""))
    assert bring(api(ann), b"x" * (2 * 1024 * 1024 + 1)).status_code == 413
    settings.LIMITS = {"library": 4}
    assert "can hold 4 Talents" in problem(bring(api(ann), PAGE))


def test_a_version_1_pack_comes_in_and_goes_out_whole(api, ann, ben):
    assert bring(api(ann), b"\xef\xbb\xbf" + PACK, "format=pack").json()["counts"]["new"] == 3
    exported = api(ann).get("/library/export").content
    assert json.loads(exported) == json.loads(PACK)
    bring(api(ben), exported, "format=pack")
    assert own_entries(ben, GEAR) == own_entries(ann, GEAR)


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        (b'"version": 1', b'"version": 2, "spells": []', "too new"),
        (b'"amount": 4', b'"amount": 400', "talents[0].modifiers[0].amount"),
        (b'"name": "Trample"', b'"name": "IRON HIDE"', "more than one Talent"),
        (b"Trample", b"\\ud800", "not valid JSON"),
        (b"Trample", b"\\u0000", "cannot be stored"),
    ],
)
def test_a_faulty_pack_is_refused_saying_where(api, ann, old, new, sentence):
    assert sentence in problem(bring(api(ann), PACK.replace(old, new), "format=pack"))
    assert not ann.library.exists()


def test_a_pack_cannot_pass_its_entries_off_as_the_books(api, ann):
    bring(api(ann), PACK.replace(b'"max_times"', b'"source": "book", "max_times"'), "format=pack")
    assert own_entries(ann, TALENT)["iron-hide"].source == "homebrew"


def test_exported_csv_is_inert_in_a_spreadsheet_and_reads_back_the_same(api, ann):
    bring(api(ann), PAGE)
    for name in ("=1+1", 'O\'Hare "Red" / II', "Ярослав", "@everyone", "<b>x</b>"):
        brew(ann, name, types=["passive"], description="+6 Soak", requires=["armored", "second-wind"])
    exported = api(ann).get("/library/export", {"format": "csv"}).content
    assert b"'=1+1,Passive,'+6 Soak" in exported
    assert bring(api(ann), exported, "format=csv").json()["counts"] == {"new": 0, "changed": 0, "same": 10}


def test_the_page_previews_a_file_and_saves_only_the_ticked_suggestions(web, ann):
    upload = SimpleUploadedFile("Ours.CSV", b"Name;Text\nHide;+6 Soak and +2 Fire Resistance.\n;Nameless")
    preview = web(ann).post(IMPORT_PAGE, {"file": upload})
    assert "It has no name." in preview.text
    assert not ann.library.exists()
    web(ann).post(IMPORT_PAGE, {"source": preview.context["source"], "accept": "1:hide"})
    assert [modifier.text for modifier in own_entries(ann, TALENT)["hide"].modifiers] == ["+2 Fire Resistance"]


def test_the_page_keeps_a_paste_that_it_cannot_read(web, ann):
    page = web(ann).post(IMPORT_PAGE, {"text": "Only a sentence."})
    assert page.status_code == 422
    assert "Only a sentence.</textarea>" in page.text
    assert web(ann).post(IMPORT_PAGE, {"source": "forged"}).status_code == 422
