"""A database and a backup that release 0.1.0 made, stopped mid-fight, must open whole and play on.

Never remake the samples with later code. Their tokens and secret key belong to no real site.
"""

import gzip
import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection

from emberwatch_site.command.database import migrate
from tests.fixtures.release import RELEASE, answer_what_waits, check_ledgers, check_pages, check_replies, fight_on

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup():
    call_command("restore", RELEASE / "backup.zip")


@pytest.fixture
def database(tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("The sample is an SQLite file.")
    path = tmp_path / "release.sqlite3"
    path.write_bytes(gzip.decompress((RELEASE / "database.sqlite3.gz").read_bytes()))
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as released, closing(sqlite3.connect(":memory:")) as ours:
        connection.connection.backup(ours)
        released.backup(connection.connection)
        try:
            migrate()
            yield
        finally:
            ours.backup(connection.connection)


@pytest.mark.parametrize("source", ["database", "backup"])
def test_what_the_release_stored_opens_whole_and_plays_on(source, request, web):
    request.getfixturevalue(source)
    check_replies()
    check_pages(web)
    check_ledgers()
    answer_what_waits()
    fight_on()
    check_ledgers()
