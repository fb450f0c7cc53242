"""Which address is handed to others. The network's adapters are made up, and nothing listens or connects."""

from types import SimpleNamespace

import pytest

from common.reach import link_for_others
from emberwatch_site.command.address import welcome
from emberwatch_site.command.main import parser

ADAPTERS = ("127.0.0.1", "172.17.0.1", "169.254.3.3", ("fe80::1", 0, 2), "192.168.1.20")


@pytest.fixture
def adapters(monkeypatch):
    found = [SimpleNamespace(ips=[SimpleNamespace(ip=each)]) for each in ADAPTERS]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    return found


@pytest.mark.parametrize(
    ("listening_on", "host", "client", "url", "reachable"),
    [
        ("127.0.0.1", "127.0.0.1:8000", "127.0.0.1", "http://127.0.0.1:8000/x/", False),
        ("::1", "[::1]:8000", "::1", "http://[::1]:8000/x/", False),
        ("0.0.0.0", "localhost:8000", "127.0.0.1", "http://192.168.1.20:8000/x/", True),
        ("0.0.0.0", "0.0.0.0:8000", "127.0.0.1", "http://192.168.1.20:8000/x/", True),
        ("0.0.0.0", "laptop.local:8000", "192.168.1.7", "http://laptop.local:8000/x/", True),
        ("0.0.0.0", "localhost:8000", "172.17.0.1", "http://localhost:8000/x/", False),
    ],
)
def test_a_link_is_one_that_others_can_open(rf, settings, adapters, listening_on, host, client, url, reachable):
    settings.LISTENING_ON = listening_on
    request = rf.get("/", HTTP_HOST=host, REMOTE_ADDR=client, SERVER_PORT="8000")
    assert link_for_others(request, "/x/") == (url, reachable)


def test_the_public_address_comes_first(rf, settings):
    settings.PUBLIC_URL = "https://ember.example.org"
    assert link_for_others(rf.get("/", HTTP_HOST="localhost"), "/x/") == ("https://ember.example.org/x/", True)


def test_serve_prints_the_tables_address_with_a_code_or_says_what_to_add(adapters):
    plain, table = (parser().parse_args(["serve", *more]).host for more in ([], ["--table"]))
    assert welcome(plain, 8000).endswith("add --table.")
    lines = welcome(table, 8000).splitlines()
    assert lines[1:3] == ["On this network: http://192.168.1.20:8000/", "On this network: http://172.17.0.1:8000/"]
    # The smallest QR code is 21 modules high, at two to a line.
    assert len(lines[3:]) > 10
    adapters.clear()
    assert "on no network" in welcome(table, 8000)
