"""Pages are compressed, unless they show a secret."""

import gzip
import re

import pytest

from tests.access.routes import filled
from tests.fixtures.pages import PAGES

GZIP = {"Accept-Encoding": "gzip"}


@pytest.mark.sweep
def test_every_page_is_compressed_unless_it_shows_a_secret(request, web, api, campaign, gail, ann, brin):
    paths = {filled(page, request) for page in PAGES if "pdf" not in page}
    link = api(ann).put(f"/characters/{brin.pk}/share").json()["url"]
    campaign.refresh_from_db()
    secrets = [link.split("/")[-2].encode(), campaign.invite.encode()]
    compressed, with_secret, others = set(), set(), set()
    for browser in (web(ann), web(gail)):
        for path in paths:
            page = browser.get(path, headers=GZIP)
            if page.get("Content-Encoding") == "gzip":
                assert page["Content-Type"].startswith("text/html"), path
                assert not any(secret in gzip.decompress(page.content) for secret in secrets), path
                compressed.add(path)
            elif page.status_code == 200 and page["Content-Type"].startswith("text/html"):
                (with_secret if any(secret in page.content for secret in secrets) else others).add(path)
    assert len(compressed) > 50
    assert len(with_secret) >= 2
    # These have secrets of their own, in their address or on the page.
    others = {path for path in others if not path.endswith(("/seat-link/", "/tv/"))}
    others = {path for path in others if not re.fullmatch(r"/emberfall/\w+/players/", path)}
    assert not {path for path in others if not path.startswith(("/s/", "/join/", "/accounts/reset/", "/display/"))}


def test_a_new_token_is_not_compressed(web, ann):
    page = web(ann).post("/accounts/tokens/", {"name": "Bot"}, headers=GZIP)
    assert "Content-Encoding" not in page
    assert b"ew_" in page.content


def test_a_sheet_is_small_and_its_length_is_padded(web, ann, brin):
    pages = [web(ann).get(brin.get_absolute_url(), headers=GZIP).content for _ in range(5)]
    assert max(map(len, pages)) <= 8000
    assert all(page[3] == gzip.FNAME for page in pages)


def test_a_stream_is_not_compressed(web, ann, brin):
    stream = web(ann).get(f"/characters/{brin.pk}/events/", headers=GZIP)
    assert (stream["Content-Type"], stream.get("Content-Encoding")) == ("text/event-stream", None)
