"""Every stored format at a made-up version 2, in which a part that version 1 required is gone."""

import json
from io import StringIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import models
from django.db.migrations.state import ModelState
from django.db.models.functions import Cast

from campaigns.models import Roll, Session
from characters.models import Character
from common.fields import VersionedJSONField
from compendium.kinds import KINDS
from compendium.models import Entry
from compendium.packs import Pack, read_pack
from emberfall.files import PartyFile
from ledger import models as ledgers
from ledger.models import START, UNDO, Ledger, LedgerEntry
from rules import formats
from rules.emberwatch.game import EMBERWATCH
from rules.values import Refused
from sheets.exports.file import CharacterFile
from tests.fixtures import release
from tests.fixtures.release import BAND, BRIN, CAMPAIGN, REPLIES, call

COLUMNS = [field for model in apps.get_models() for field in model._meta.fields if isinstance(field, models.JSONField)]
VERSIONED = [field for field in COLUMNS if isinstance(field, VersionedJSONField)]
CONTENTS = {
    *(field.format_name for field in VERSIONED),
    *(kind.format_name for kind in KINDS.values()),
    *(f"{game} {part}" for game in ("emberwatch", "emberfall") for part in ("state", "change")),
}
LAYOUTS = {"emberwatch-character", "emberfall-party", "emberwatch-pack"}
REAL_UPGRADES = formats.UPGRADES


def with_relic(data):
    """The made-up old form. No Value accepts it, so whatever reads it without an upgrade fails."""
    return data | {"relic": True} if isinstance(data, dict) else [*data, "relic"]


def without_relic(data):
    """The step. It fails on data that has been upgraded already."""
    data = data.copy()
    data.pop("relic") if isinstance(data, dict) else data.remove("relic")
    return data


@pytest.fixture
def version_2(monkeypatch):
    """Gives these formats one more step, ahead of any real ones."""

    def add_step(names=CONTENTS):
        steps = {name: (without_relic, *REAL_UPGRADES.get(name, ())) for name in names}
        monkeypatch.setattr(formats, "UPGRADES", REAL_UPGRADES | steps)

    yield add_step
    ledgers._upgraded.cache_clear()


def as_stored(field):
    """Each row's key and JSON, with no upgrade."""
    return dict(field.model.objects.values_list("pk", Cast(field.name, models.TextField())))


def store(field, pk, data):
    field.model.objects.filter(pk=pk).update(**{field.name: models.Value(data, models.JSONField())})


@pytest.fixture
def old_backup(transactional_db, tmp_path):
    """The release's backup, with a relic in every piece of JSON."""
    path = tmp_path / "old.zip"
    with ZipFile(release.RELEASE / "backup.zip") as released, ZipFile(path, "w") as old:
        for name in released.namelist():
            content = released.read(name)
            if name.startswith("tables/"):
                content = "".join(json.dumps(aged(name, json.loads(row))) + "\n" for row in content.splitlines())
            old.writestr(name, content)
    return path


def aged(table, row):
    if table == "tables/ledger.ledger.jsonl":
        return [*row[:-1], json.dumps(with_relic(json.loads(row[-1])))]
    empty_undo = table == "tables/ledger.ledgerentry.jsonl" and UNDO in row
    return [
        with_relic(cell) if isinstance(cell, dict | list) and not (empty_undo and cell == {}) else cell for cell in row
    ]


def test_every_json_column_has_a_version():
    """If this fails, make the new column a VersionedJSONField."""
    # The format of these two depends on the row, and their models upgrade them.
    assert {str(field) for field in COLUMNS if field not in VERSIONED} == {
        "compendium.Entry.data",
        "ledger.LedgerEntry.change",
    }
    assert type(ModelState.from_model(Roll).fields["data"]) is models.JSONField


def test_every_step_belongs_to_a_format_and_every_file_states_its_versions():
    assert formats.UPGRADES.keys() <= CONTENTS | LAYOUTS
    for fields in (CharacterFile.model_fields, PartyFile.model_fields):
        assert fields["version"].default == formats.version_of(fields["format"].default)


def test_an_old_backup_opens_whole_plays_on_and_is_backed_up_again(old_backup, version_2, web, tmp_path):
    version_2()
    call_command("restore", old_backup)
    release.check_replies()
    release.check_pages(web)
    release.answer_what_waits()
    release.fight_on()

    # Old and new rows now lie side by side, even within one ledger, whose old lines are untouched.
    brin = Character.objects.get(pk=release.IDS["brin"]).ledger
    first, *_, last = brin.entries.all()
    assert brin.format == formats.version_of("emberwatch state")
    assert (first.change["relic"], last.change["$version"]) == (True, formats.version_of("emberwatch change"))
    assert "relic" not in last.change

    before = {str(field): as_stored(field) for field in COLUMNS}
    call_command("backup", tmp_path / "new.zip")
    call_command("flush", interactive=False)
    version_2([])
    with pytest.raises(CommandError, match="newer version"):
        call_command("restore", tmp_path / "new.zip")
    version_2()
    call_command("restore", tmp_path / "new.zip")
    assert {str(field): as_stored(field) for field in COLUMNS} == before
    release.check_ledgers()
    call("gail", "POST", f"{BRIN}/actions", {"type": "undo", "entry": 3, "cascade": True})
    assert call("gail", "GET", f"{CAMPAIGN}/stash")[0]["tags"] == ["heavy"]
    assert [each["name"] for each in call("gail", "GET", "/talents?q=iron+hide")["items"]] == ["Iron Hide"]


def exported(name, path):
    return REPLIES[name][path.format(**release.IDS)]


def old_lines(file):
    return [line if line["kind"] == UNDO else line | {"change": with_relic(line["change"])} for line in file["ledger"]]


def old_files():
    """Each kind of file in the made-up old form: where it is imported, its content, and where it is exported."""
    brin, band, pack = (
        exported("ann", f"{BRIN}/export"),
        exported("ann", f"{BAND}/export"),
        exported("gail", "/library/export"),
    )
    brin_then = {
        "exported": "2026-01-01T00:00:00Z",
        "character": with_relic(brin["character"]),
        "spells": [with_relic(spell) for spell in brin["spells"]],
        "goals": with_relic(brin["goals"]),
        "ledger": old_lines(brin),
    }
    band_then = {"party": with_relic(band["party"]), "ledger": old_lines(band)}
    pack_then = {kind: [with_relic(each) for each in pack[kind]] for kind in ("talents", "gear")}
    return [
        (
            "/characters/import",
            brin | brin_then,
            "/characters/{id}/export",
            brin,
            ("character", "spells", "goals", "ledger"),
        ),
        ("/emberfall/parties/import", band | band_then, "/emberfall/parties/{id}/export", band, ("party", "ledger")),
        ("/talents/import?format=pack", pack | pack_then, "/library/export", pack, ("talents", "gear")),
    ]


@pytest.mark.parametrize(
    ("door", "old", "way_out", "released", "parts"), old_files(), ids=["character", "party", "pack"]
)
def test_an_old_file_is_upgraded_and_a_newer_one_refused(version_2, api, ann, door, old, way_out, released, parts):
    client = api(ann)
    version_2()
    made = client.post(door, old)
    assert made.status_code < 300, made.content
    new = client.get(way_out.format(id=made.json().get("id"))).json()
    assert [release.as_much_as(released[part], new[part]) for part in parts] == [released[part] for part in parts]
    assert new["versions"] == formats.current_versions()
    assert client.post(door, new).status_code < 300
    call_command("verify", stdout=StringIO())

    for bad, code in [
        (new | {"versions": {}}, "damaged"),
        (new | {"versions": dict.fromkeys(CONTENTS, 99)}, "too_new"),
    ]:
        assert client.post(door, bad).json()["problems"][0]["code"] == code
    for versions in (7, {"spell": "2"}, {"spell": 0}):
        assert client.post(door, new | {"versions": versions}).status_code == 422


def test_a_files_own_layout_is_upgraded(version_2):
    version_2(["emberwatch-pack"])
    pack = read_pack(json.dumps(with_relic({"format": "emberwatch-pack", "version": 1})).encode())
    assert pack == Pack(format="emberwatch-pack", version=formats.version_of("emberwatch-pack"))


def test_steps_run_in_order_from_the_stored_version(monkeypatch):
    monkeypatch.setattr(formats, "UPGRADES", {"tally": (lambda old: [*old, "two"], lambda old: [*old, "three"])})
    assert formats.read("tally", ["one"]) == ["one", "two", "three"]
    assert formats.upgrade("tally", [], 2) == ["three"]
    assert formats.read("tally", formats.stamp("tally", ["new"])) == ["new"]


def test_every_way_of_saving_marks_the_version(version_2, campaign):
    version_2(["list of skipped characters"])
    rows = Session.objects.bulk_create(
        Session(campaign=campaign, number=n, skipped=[["Pip", "away"]]) for n in range(4)
    )
    rows[1].save()
    Session.objects.filter(number=2).update(skipped=[["Pip", "away"]])
    Session.objects.bulk_update(rows[3:], ["skipped"])
    assert list(Session.objects.values_list("skipped", flat=True)) == [[["Pip", "away"]]] * 4


def test_data_from_a_newer_version_is_refused_plainly_and_left_alone(api, web, ann, brin, brins_roll, iron_hide):
    def refusal(reply):
        assert reply.status_code == 422
        return reply.json()["problems"][0]["message"]

    client, url = api(ann), f"/characters/{brin.pk}"
    store(Roll._meta.get_field("data"), brins_roll.pk, brins_roll.data | {"$version": 99})
    assert refusal(client.get(f"{url}/rolls")).startswith("This roll is too new: it is version 99")
    Entry.objects.update(format=99)
    assert "homebrew Talent is too new" in refusal(client.get(f"/talents/{iron_hide.key}"))
    line = LedgerEntry.objects.get(ledger=brin.ledger, kind=START)
    line.change |= {"$version": 99}
    with pytest.raises(Refused, match="too new"):
        line.content(EMBERWATCH)

    Ledger.objects.filter(pk=brin.ledger_id).update(format=99)
    assert "too new" in refusal(client.post(f"{url}/actions", {"type": "rename", "name": "Bryn"}))
    assert "Upgrade the server first" in web(ann).get(f"{url}/").text
    assert Ledger.objects.values_list("format", "state").get(pk=brin.ledger_id) == (99, brin.ledger.state)
    with pytest.raises(CommandError, match="1 fault"):
        call_command("verify", stderr=(said := StringIO()))
    assert "(Brin Underbough): it cannot be read: This emberwatch state is too new" in said.getvalue()
