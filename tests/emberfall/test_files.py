import io
import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from emberfall import parties
from emberfall.models import SavedParty
from rules.emberfall.game import EMBERFALL

SAMPLE = (Path(__file__).parents[1] / "samples" / "emberfall-party-1.json").read_bytes()
IMPORT = "/emberfall/parties/import"


def test_a_version_1_file_imports_in_mid_fight_and_exports_the_same(api, ann):
    client = api(ann)
    first, second = (client.post(IMPORT, data).json() for data in (SAMPLE, b"\xef\xbb\xbf" + SAMPLE))
    assert first["id"] != second["id"]
    assert (first["level"], first["fight"]["outcome"], first["own_spells"][0]["name"]) == (2, None, "Искра")
    assert client.get(f"/emberfall/parties/{first['id']}/export").json() == json.loads(SAMPLE)
    assert client.post(f"/emberfall/parties/{first['id']}/actions", {"type": "play_on"}).status_code == 200


@pytest.mark.parametrize(
    ("spoil", "sentence"),
    [
        (lambda file: file.update(version=2), "too new"),
        (lambda file: file.update(format="emberwatch-character"), "This is an Emberwatch character file"),
        (lambda file: file.update(format="another-game"), "not an Emberfall party file"),
        (lambda file: file["party"].update(gold=9999), "does not lead to its “gold”"),
        (lambda file: file["ledger"].pop(2), "Line 3"),
        (lambda file: file["ledger"][0]["change"]["members"][0]["stats"].update(grace=3), "must total 6"),
        (lambda file: file["ledger"][0]["change"].update(gold=5000), "newly made party"),
        (lambda file: file["ledger"][1]["change"]["order"].update(gold=0), "does not follow"),
        (lambda file: file["ledger"][-1]["change"]["fight"].update(turn=9), "does not follow"),
    ],
)
def test_a_file_that_does_not_add_up_is_refused_and_nothing_is_made(api, ann, spoil, sentence):
    file = json.loads(SAMPLE)
    spoil(file)
    response = api(ann).post(IMPORT, file)
    assert response.status_code == 422
    assert sentence in response.json()["problems"][0]["message"]
    assert not SavedParty.objects.exists()


def test_a_guest_imports_and_downloads_by_page(web, db):
    client = web(None)
    party = client.post("/emberfall/import/", {"file": io.BytesIO(SAMPLE)})["Location"]
    assert client.get(f"{party}export/").json() == json.loads(SAMPLE)


def test_the_printed_sheet_has_a_page_a_member_and_keeps_hidden_deeds(api, ann, band):
    for action in (
        {"type": "rename", "member": 2, "name": "美咲 #panic() <b>Ярослав</b>"},
        {"type": "write_deed", "name": "Secret bell", "title": "Ringer", "hidden": True},
        {"type": "loot", "name": "Silver cup"},
    ):
        parties.act(ann, band.pk, EMBERFALL.read_action(action))
    response = api(ann).get(f"/emberfall/parties/{band.pk}/pdf", {"paper": "letter"})
    hedda, pim, isaude, shared = (page.extract_text() for page in PdfReader(io.BytesIO(response.content)).pages)
    assert all(words in hedda for words in ("Stonekin Warden", "22 of 22", "Mail Hauberk", "Rally"))
    assert all(words in pim for words in ("美咲", "#panic()", "Ярослав"))
    assert "Glass Lance" in isaude
    assert ("Silver cup" in shared, "Secret bell" in shared) == (True, False)
