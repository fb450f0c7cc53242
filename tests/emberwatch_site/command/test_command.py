"""The installed command, in processes of its own, on SQLite."""

import os
import re
import runpy
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection

import emberwatch_site.settings
from accounts.tokens import user_of_token
from emberwatch_site.command.database import migrate
from ledger.models import LedgerEntry
from tests.fixtures.cast import sample

EMBERWATCH = Path(sys.executable).with_name("emberwatch")


@pytest.fixture
def environment(tmp_path):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("DATABASE_", "DJANGO_"))}
    return inherited | {"EMBERWATCH_DATA_DIR": str(tmp_path / "data")}


@pytest.fixture
def run(environment, tmp_path):
    def command(*arguments, **variables):
        options = {"env": environment | variables, "cwd": tmp_path, "capture_output": True, "text": True}
        done = subprocess.run([EMBERWATCH, *arguments], **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return command


@pytest.fixture
def serving(environment, tmp_path):
    """The process, and a client for it."""
    arguments = [EMBERWATCH, "serve", "--port", "0"]
    with subprocess.Popen(arguments, env=environment, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=60) as client:
                yield process, client
        finally:
            process.kill()


def test_serve_back_up_during_writes_stop_and_restore(serving, run, tmp_path, transactional_db):
    """On PostgreSQL, this is the move from SQLite."""
    process, client = serving
    stylesheet = client.get(re.search(r"/static/css/base\.\w+\.css", client.get("/").text)[0])
    assert "immutable" in stylesheet.headers["Cache-Control"]
    assert stylesheet.headers["Content-Encoding"] in ("gzip", "br")

    token = run("token", "ann", "--create").removesuffix("\n")
    client.headers["Authorization"] = f"Bearer {token}"
    path = f"/api/v1/characters/{client.post('/api/v1/characters', json=sample('brin')).json()['id']}"
    backed_up, statuses = threading.Event(), []

    def keep_writing():
        while not backed_up.wait(0.005):
            statuses.append(client.post(f"{path}/actions", json={"type": "award_xp", "amount": 1}).status_code)

    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        assert f"from {tmp_path / 'data' / 'emberwatch.sqlite3'} to" in run("backup", "backup.zip")
    finally:
        backed_up.set()
        writer.join()
    assert set(statuses) == {200}

    with client.stream("GET", f"{path}/events") as stream:
        process.terminate()
        stream.read()  # It raises if the stream is cut off and not ended.
        process.wait(timeout=5)

    call_command("restore", tmp_path / "backup.zip")
    call_command("verify")
    assert user_of_token(token).username == "ann"
    assert 1 < LedgerEntry.objects.count() <= len(statuses) + 1


def test_the_deployment_checks_pass_with_a_public_address(run):
    checked = run("manage", "check", "--deploy", "--fail-level=WARNING", EMBERWATCH_PUBLIC_URL="https://ember.invalid")
    assert "no issues" in checked


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is a file to copy.")
def test_the_sqlite_file_is_copied_before_an_upgrade(transactional_db, ann, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    migrate()
    assert not list(tmp_path.glob("*.sqlite3"))
    call_command("migrate", "sessions", "zero", verbosity=0)
    migrate()
    [path] = tmp_path.glob("before-upgrade-*.sqlite3")
    with closing(sqlite3.connect(path)) as copy:
        assert copy.execute("SELECT username FROM accounts_user").fetchall() == [("ann",)]
        assert not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchall()
    assert "django_session" in connection.introspection.table_names()


def test_a_backup_with_no_database_fails_and_leaves_the_last_one_alone(environment, tmp_path):
    good = tmp_path / "good.zip"
    good.write_text("Last night's")
    done = subprocess.run([EMBERWATCH, "backup", good], env=environment, capture_output=True, text=True)
    database = tmp_path / "data" / "emberwatch.sqlite3"
    assert (done.returncode, good.read_text(), database.exists()) == (1, "Last night's", False)
    assert f"never run with {database}" in done.stderr


@pytest.fixture
def settings_with(environment, monkeypatch):
    """Reads the settings afresh, with these variables."""

    def read(**variables):
        monkeypatch.setattr(os, "environ", environment | variables)
        monkeypatch.setattr("environ.Env.ENVIRON", os.environ)
        return runpy.run_path(emberwatch_site.settings.__file__)

    return read


def test_a_secret_key_may_start_with_a_dollar_and_signs_nobody_out(settings_with):
    folders_key = settings_with()["SECRET_KEY"]
    read = settings_with(EMBERWATCH_SECRET_KEY="$9x!k")
    assert (read["SECRET_KEY"], read["SECRET_KEY_FALLBACKS"]) == ("$9x!k", [folders_key])


@pytest.mark.parametrize("password", ["pa/ss", "12/34"])
@pytest.mark.parametrize(("name", "scheme"), [("DATABASE_URL", "postgres"), ("EMBERWATCH_EMAIL_URL", "smtp+tls")])
def test_a_password_that_breaks_its_url_is_explained(settings_with, name, scheme, password):
    url = f"{scheme}://ember:{password}@db.invalid:587/ember"
    with pytest.raises(ImproperlyConfigured, match=f"{name} cannot be read.* / as %2F"):
        settings_with(EMBERWATCH_PUBLIC_URL="https://ember.invalid", **{name: url})


def test_mail_on_port_465_starts_with_tls(settings_with):
    url = "smtp+tls://ember:pa%2Fss@mail.invalid:465"
    read = settings_with(EMBERWATCH_PUBLIC_URL="https://ember.invalid", EMBERWATCH_EMAIL_URL=url)
    assert (read["EMAIL_USE_SSL"], read["EMAIL_USE_TLS"], read["EMAIL_HOST_PASSWORD"]) == (True, False, "pa/ss")
