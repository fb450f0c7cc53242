"""The manual's set-up: Caddy with HTTPS, in front of two workers on PostgreSQL."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import trustme
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect

from tests.fixtures.browser import BROWSER
from tests.fixtures.cast import do

pytestmark = [
    pytest.mark.each_database,
    pytest.mark.skipif(connection.vendor != "postgresql", reason="The manual's set-up is on PostgreSQL."),
    pytest.mark.skipif(not shutil.which("caddy") and not os.environ.get("CI"), reason="Caddy is not installed."),
]
MANUAL = Path(__file__).parents[3] / "docs" / "hosting.md"


def caddyfile(site, upstream_port, certificate):
    """The manual's configuration, kept on loopback, with a certificate of our own in place of a public one."""
    block = re.search(r"^ember\.example\.org \{\n(.*?)^\}", MANUAL.read_text(), re.S | re.M)[1]
    block = block.replace(":8000", f":{upstream_port}")
    return f"{{\nadmin off\nauto_https off\n}}\n{site} {{\nbind 127.0.0.1\ntls {certificate} {certificate}\n{block}}}\n"


@pytest.fixture
def hosted(transactional_db, tmp_path):
    """The site's address, and the process that serves it."""
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        site, port = f"https://localhost:{first.getsockname()[1]}", second.getsockname()[1]
    certificate = tmp_path / "site.pem"
    trustme.CA().issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(certificate)
    (tmp_path / "Caddyfile").write_text(caddyfile(site, port, certificate))
    environment = os.environ | {
        "DATABASE_URL": urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"]).geturl(),
        "EMBERWATCH_PUBLIC_URL": site,
        "XDG_DATA_HOME": str(tmp_path),
        "XDG_CONFIG_HOME": str(tmp_path),
    }
    with ExitStack() as running:

        def start(*command):
            options = {"env": environment, "cwd": tmp_path, "stdout": subprocess.PIPE}
            process = running.enter_context(subprocess.Popen(command, **options))
            running.callback(process.terminate)
            return process

        start("caddy", "run")
        server = start(Path(sys.executable).with_name("emberwatch"), "serve", f"--port={port}", "--workers=2")
        assert site.encode() in server.stdout.readline()
        yield site, server


def test_a_sheet_is_live_saves_and_reads_offline(hosted, chromium, web, campaign, ann, gail, brin):
    site, server = hosted
    with chromium.browser_type.launch(executable_path=BROWSER, args=["--ignore-certificate-errors"]) as browser:

        def visit(user):
            context = browser.new_context(base_url=site, viewport={"width": 1280, "height": 900})
            session = web(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": site}])
            page = context.new_page()
            page.goto(brin.get_absolute_url(), timeout=90_000)
            expect(page.locator("html")).to_have_attribute("data-connection", "open")
            return page

        page, gms_page = visit(ann), visit(gail)
        do(ann, brin, type="rename", name="Brin the Hosted")
        expect(page.locator("h1")).to_contain_text("Brin the Hosted")

        page.get_by_role("spinbutton").first.fill("3")
        page.get_by_role("button", name="Damage").click()
        expect(gms_page.locator("#sheet-bar")).to_contain_text(re.compile(r"17\s*/\s*20"))

        kept = f"async () => Boolean(await caches.match('{brin.get_absolute_url()}offline/', {{ignoreVary: true}}))"
        assert any(page.wait_for_timeout(100) or page.evaluate(kept) for _ in range(200))
        server.terminate()
        server.wait()
        page.reload()
        expect(page.locator("h1")).to_contain_text("Brin")
