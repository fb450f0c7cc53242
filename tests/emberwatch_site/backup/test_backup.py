import json
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts.models import User
from emberwatch_site.backup.daily import back_up_once_a_day
from tests.factories import UserFactory
from tests.fixtures.cast import do

pytestmark = pytest.mark.django_db(transaction=True)


def everything():
    ours = [model for model in apps.get_models() if model._meta.app_label not in ("auth", "contenttypes")]
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in ours}


def empty_the_database():
    call_command("flush", interactive=False)


@pytest.fixture
def backup(tmp_path, campaign, webhook, anns_token, web, ann, gail, brin):
    web(ann)
    do(gail, brin, type="award_xp", amount=2)
    do(ann, brin, type="rename", name='美咲 🦊 \\ "Red"')
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def rewritten(path, name, change):
    copy = path.with_name("changed.zip")
    with ZipFile(path) as old, ZipFile(copy, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return copy


def test_every_row_comes_back_exactly_but_only_into_an_empty_database(backup, capsys):
    before = everything()
    with pytest.raises(CommandError, match="already has data"):
        call_command("restore", backup)
    empty_the_database()
    call_command("restore", backup)
    assert everything() == before
    assert "ledger.LedgerEntry: 4 of 4" in capsys.readouterr().err
    assert UserFactory().pk > max(user["id"] for user in before["accounts.User"])


def test_a_bad_backup_restores_nothing(backup):
    def from_the_future(manifest):
        return json.dumps(json.loads(manifest) | {"migrations": [["ledger", "9999_later"]]})

    def without(is_lost):
        def change(text):
            manifest = json.loads(text)
            return json.dumps(
                manifest | {"migrations": [each for each in manifest["migrations"] if not is_lost(*each)]}
            )

        return change

    empty_the_database()
    for name, change, words in [
        ("manifest.json", without(lambda app, name: app == "axes" and name.startswith("0009")), "not whole"),
        ("manifest.json", without(lambda app, name: app == "sessions"), "not whole"),
        ("manifest.json", from_the_future, "newer version"),
        ("tables/ledger.ledgerentry.jsonl", lambda rows: rows.partition(b"\n")[2], "should have 4 rows"),
        ("tables/ledger.ledger.jsonl", lambda rows: rows[:-9], "damaged"),
        ("tables/ledger.ledger.jsonl", lambda rows: b"[" + b"9" * 30 + rows[1:], "damaged"),
    ]:
        with pytest.raises(CommandError, match=words):
            call_command("restore", rewritten(backup, name, change))
    backup.write_bytes(backup.read_bytes()[:-40])
    with pytest.raises(CommandError, match="damaged"):
        call_command("restore", backup)
    assert not User.objects.exists()


def test_a_backup_from_before_a_migration_is_upgraded(tmp_path, ann, web):
    call_command("migrate", "sessions", "zero", verbosity=0)
    try:
        call_command("backup", tmp_path / "old.zip")
    finally:
        call_command("migrate", verbosity=0)
    empty_the_database()
    call_command("restore", tmp_path / "old.zip")
    assert web(User.objects.get(username="ann")).get("/accounts/settings/").status_code == 200


@pytest.mark.skipif(connection.vendor != "sqlite", reason="A PostgreSQL host has backups of their own.")
def test_a_server_keeps_its_latest_daily_backups(ann, settings, tmp_path):
    settings.DATA_DIR, settings.DAILY_BACKUPS = tmp_path, 2
    (tmp_path / "backups").mkdir()
    for name in ("daily-2020-01-01.zip", "daily-2020-01-02.zip", "mine.zip"):
        (tmp_path / "backups" / name).touch()
    back_up_once_a_day()
    todays = tmp_path / "backups" / f"daily-{timezone.localdate()}.zip"
    assert {path.name for path in todays.parent.iterdir()} == {"daily-2020-01-02.zip", todays.name, "mine.zip"}
    call_command("flush", interactive=False)
    call_command("restore", todays)
    assert User.objects.get().username == "ann"
