"""axe on every page, light and dark, at a width below that of 200% zoom on a laptop."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connection

from tests.access.routes import filled
from tests.fixtures.cast import do
from tests.fixtures.pages import PAGES

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="A page's markup is the same on any database.")

PARTS = 4
# The scheme changes nothing but colours.
RULES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
RUN_AXE = "async (options) => (await axe.run(options)).violations"
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def faults(page):
    if page.evaluate(SCROLLS_SIDEWAYS):
        yield "it scrolls sideways"
    page.evaluate(Axe().axe_script)
    for scheme, options in RULES.items():
        page.emulate_media(color_scheme=scheme)
        for found in page.evaluate(RUN_AXE, {"resultTypes": ["violations"], **options}):
            yield f"{scheme}, {found['id']}: {[node['html'][:150] for node in found['nodes'][:3]]}"


@pytest.mark.parametrize("part", range(PARTS))
def test_axe_finds_nothing_on_any_page(part, request, visit, web, campaign, gail, ann, brin):
    do(gail, brin, type="award_xp", amount=20)
    do(gail, brin, type="add_condition", condition="slowed", rounds=2)
    paths = {page: filled(page, request) for page in sorted(set(PAGES))[part::PARTS]}
    readers = {web(user): visit(user, "/offline/", phone=True) for user in (None, ann, gail)}
    found, seen = [], 0
    for route, path in paths.items():
        for client, page in readers.items():
            reply = client.get(path)
            if reply.status_code == 200 and reply["Content-Type"].startswith("text/html"):
                page.goto(path)
                found += [f"{route}: {fault}" for fault in faults(page)]
                seen += 1
                break
    assert not found, "\n".join(found)
    assert seen > len(paths) / 2
