"""A database and a backup that release 0.1.0 made, stopped mid-fight, must open whole and play on.

Never remake the samples with later code. Their tokens and secret key belong to no real site.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import User
from emberwatch_site.command.database import migrate
from tests.factories import SAMPLES

pytestmark = pytest.mark.django_db(transaction=True)

RELEASE = SAMPLES / "release-0.1.0"
KEYS = json.loads((RELEASE / "keys.json").read_text())
IDS = KEYS["ids"]
# What the release's API answered, by user and path.
REPLIES = json.loads(gzip.decompress((RELEASE / "replies.json.gz").read_bytes()))
BRIN, CORRA, CAMPAIGN, BAND = (
    "/characters/{brin}",
    "/characters/{corra}",
    "/campaigns/{campaign}",
    "/emberfall/parties/{band}",
)


def call(name, method, path, body=None, **headers):
    headers["Authorization"] = f"Bearer {KEYS['tokens'][name]}"
    url, data = f"/api/v1{path.format(**IDS)}", "" if body is None else json.dumps(body)
    reply = Client().generic(method, url, data, "application/json", headers=headers)
    assert reply.status_code < 300, (path, reply.content)
    return reply.json() if reply["Content-Type"].startswith("application/json") else reply.content


def as_much_as(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_much_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_much_as, old, new))
    return new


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


def check_replies():
    for name, replies in REPLIES.items():
        for path, old in replies.items():
            assert as_much_as(old, call(name, "GET", path)) == old, path
    assert call("ann", "GET", f"{BRIN}/portrait").startswith(b"\xff\xd8")


def check_pages(web):
    for name, path, words in [
        ("ann", f"{BRIN}/", "Bog wight 1’s Spit"),
        ("ben", f"{CORRA}/", "The rope holds"),
        ("ben", "/characters/{draft}/build/concept/", "Łucja 美咲"),
        ("gail", f"{CAMPAIGN}/", "Wildcraft 4"),
        ("gail", f"{CAMPAIGN}/encounter/", "Bog wight 2"),
        ("ann", "/emberfall/{band}/fight/", "Post"),
    ]:
        assert words in web(User.objects.get(username=name)).get(path.format(**IDS)).text, path


def check_ledgers():
    call_command("verify", stdout=(said := StringIO()))
    assert "Replayed 3 ledgers: all match" in said.getvalue()


def answer_what_waits():
    rolled = call("ann", "POST", f"{BRIN}/soak", {"hit": IDS["hit"], "boxes": 2, "soak_roll": 7})
    brin = call("ann", "POST", f"{BRIN}/soak/{rolled['id']}/apply", {})["sheet"]
    assert (brin["hp"]["current"], brin["soak"]["current"]) == (20 - (12 - 7), 13 - 2)
    assert call("ben", "POST", CORRA + "/soak/{blow}/apply", {})["sheet"]["hp"]["current"] == 19 - (14 - 7)
    assert call("ben", "POST", CORRA + "/waiting/{spell}/receive", {})["sheet"]["speed"] == 35 - 5
    call("ben", "POST", CORRA + "/shift-offers/{bargain}", {"answer": "accept"})

    assert call("gail", "POST", CORRA + "/approvals/{approval}/approve")["status"] == "approved"
    assert call("ben", "GET", CORRA)["xp"]["unspent"] == 17 - 8

    # Requests that the release has answered are still known by their keys.
    call("ann", "POST", f"{BRIN}/actions", {"type": "raise_skill", "skill": "craft"}, **{"Idempotency-Key": "craft"})
    assert call("gail", "GET", f"{CAMPAIGN}/approvals") == []


def fight_on():
    def order(kind, **fields):
        return call("gail", "POST", f"{CAMPAIGN}/encounter/actions", {"type": kind, **fields})["encounter"]

    assert [each["body"]["hp"] for each in order("undo", revision=IDS["revision"])["enemies"]] == [20, 20]
    wight = call("gail", "GET", f"{CAMPAIGN}/encounter")["enemies"][1]
    settled = order("settle", enemy=wight["id"], incoming=wight["controls"]["incoming"][0]["id"], boxes=0)
    assert settled["enemies"][1]["body"]["hp"] == 20 - (9 - 2)
    assert order("next_round")["round"] == 2

    # Isaude has yet to act in round 1.
    assert call("ann", "POST", f"{BAND}/actions", {"type": "strike"})["party"]["fight"]["round"] == 2
