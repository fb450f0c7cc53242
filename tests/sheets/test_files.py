import codecs
import json

import jsonschema_rs
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from characters.models import Character
from ledger.models import Ledger
from tests.factories import SAMPLES, sample
from tests.fixtures.cast import do


def export(api, user, character_id):
    return api(user).get(f"/characters/{character_id}/export").json()


def test_export_import_export_agree(api, web, ann, sam, veteran):
    first = export(api, ann, veteran.pk)
    reply = api(sam).post("/characters/import", first)
    assert reply.status_code == 201
    copy = reply.json()
    assert (copy["hp"]["current"], copy["pending"]["instincts"], len(copy["talents"])) == (-3, 9, 22)
    assert copy["id"] != veteran.pk
    assert copy | {"id": veteran.pk} == api(ann).get(f"/characters/{veteran.pk}").json()
    assert export(api, sam, copy["id"]) | {"exported": first["exported"]} == first
    assert all(first.values())
    assert jsonschema_rs.is_valid(web(None).get("/characters/file-schema.json").json(), first)
    call_command("verify")


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("character-file-v*.json")), ids=lambda path: path.stem)
def test_a_file_of_each_version_opens(api, ann, path):
    sheet = api(ann).post("/characters/import", path.read_bytes()).json()
    assert (sheet["name"], sheet["level"], sheet["hp"]["current"]) == ("Brin Underbough", 10, -3)


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")])
def test_a_byte_order_mark_is_no_matter(api, web, ann, brin, mark, encoding):
    data = mark + json.dumps(export(api, ann, brin.pk), ensure_ascii=False).encode(encoding)
    assert web(ann).post("/characters/import/", {"file": SimpleUploadedFile("brin.json", data)}).status_code == 302
    assert ann.characters.count() == 2


def everywhere(old, new):
    return lambda file: json.loads(json.dumps(file).replace(old, new))


def at(*path, value):
    def edit(file):
        inner = file
        for step in path[:-1]:
            inner = inner[step]
        inner[path[-1]] = value
        return file

    return edit


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda file: json.dumps(file).encode()[:900], "damaged or is not JSON: see line 1"),
        (lambda file: b"[" * 100_000, "nested too deeply"),
        (lambda file: sample("brin"), "not an Emberwatch character file"),
        (at("version", value=2), "too new"),
        (at("version", value=True), "“version”"),
        (at("character", "xp_unspent", value=500), "does not lead to its “xp_unspent”"),
        (at("ledger", 1, "xp", value=99), "Line 2 of the file’s ledger does not add up"),
        (at("ledger", 2, "change", "rank", value=6), "Line 3 of the file’s ledger (“Bought Craft 6”) does not follow"),
        (at("ledger", 2, "change", "type", value="cheated"), "Line 3 of the file’s ledger cannot be read"),
        (at("ledger", 2, "kind", value="undo"), "undoes a line that is not in force"),
        (lambda file: file | {"ledger": file["ledger"][::2]}, "Line 2 of the file’s ledger is missing"),
        (at("ledger", value=[]), "must hold the starting state"),
        (everywhere('"sneak"', '"stealth"'), "no skill called 'stealth'"),
        (everywhere("arcane-charm", "arcane-chasm"), "Talent “arcane-chasm”"),
        (everywhere('"might": 2', '"might": 5'), "is worth 224 XP, not 200"),
        (at("ledger", 1, "created", value="0001-01-01T00:00:00+23:00"), "“ledger[1].created” is not valid: its year"),
        (at("ledger", 1, "created", value="9999-12-31T23:59:59-23:00"), "must be from 1970 to 2999"),
        (everywhere('"resources": 2', '"resources": 20'), "creation cannot give its “resources”"),
        (everywhere('"size": "small"', '"size": "gigantic"'), "creation cannot give its “size”"),
        (everywhere('"range:self"', '"range:close"'), "creation cannot give its “components”"),
        (everywhere('"id": 2', '"id": 1'), "creation cannot give its “items”"),
        (everywhere('"shifts_left": 0', '"shifts_left": -5'), "creation cannot give its “shifts_left”"),
        (everywhere('"keeps": {', '"keeps": {"craft": 1, '), "creation cannot give its “keeps”"),
        (at("portrait", value="bm90IGEgcGljdHVyZQ=="), "not a whole JPEG"),
        (at("prose", value={"notes": "a\0"}), "cannot be stored"),
    ],
)
def test_a_bad_file_is_refused_saying_where_and_makes_nothing(api, ann, brin, damage, words):
    do(ann, brin, type="award_xp", amount=10)
    do(ann, brin, type="raise_skill", skill="craft")
    reply = api(ann).post("/characters/import", damage(export(api, ann, brin.pk)))
    assert reply.status_code == 422
    assert words in reply.json()["problems"][0]["message"]
    assert (Character.objects.count(), Ledger.objects.count()) == (1, 1)


def test_a_file_past_20_mb_is_too_large(api, ann):
    assert api(ann).post("/characters/import", b" " * (20 * 2**20 + 1)).status_code == 413


def test_a_players_file_keeps_the_gms_secrets_and_still_opens(api, ann, gail, campaign, brin):
    ring = {"key": "ring", "name": "Ring", "kind": "magic", "hidden": [{"text": "MARKER"}]}
    do(gail, brin, type="add_custom_item", custom=ring)
    theirs = export(api, ann, brin.pk)
    assert ("MARKER" in json.dumps(theirs), "MARKER" in json.dumps(export(api, gail, brin.pk))) == (False, True)
    assert api(ann).post("/characters/import", theirs).json()["items"][-1]["unidentified"] == 1


def test_the_ledger_of_a_fight_travels_in_a_file(api, ann, brin):
    do(ann, brin, type="add_condition", condition="vulnerable", rounds=2, to_beat=99)
    do(ann, brin, type="resist_condition", condition="vulnerable", skill="might", instinct="kinship")
    do(ann, brin, type="take_damage", amount=20, boxes=2, dodge=True)
    do(ann, brin, type="end_turn")
    do(ann, brin, type="acquire", name="A ship", cost=99, instinct="kinship")
    original = do(ann, brin, type="force_purchase").seat
    file = json.loads(api(ann).get(f"/characters/{brin.pk}/export").getvalue())
    copy = api(ann).post("/characters/import", file).json()
    assert copy | {"id": brin.pk} == api(ann).get(f"/characters/{original.id}").json()
