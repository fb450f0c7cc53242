"""What any page may cost, tried on every page in the table of routes, at a large and busy table."""

import gzip
import re
from functools import cache
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.access import seat_at
from characters.incoming import send_hit
from dice.roller import Roller, RollOrder
from party import sessions
from rules.emberwatch.combat.hits import Hit
from tests.access.routes import filled
from tests.factories import CampaignFactory, CharacterFactory, ShareFactory
from tests.fixtures.cast import do
from tests.fixtures.homebrew import brew
from tests.fixtures.pages import PAGES
from tests.fixtures.rolls import WATCHING

MOST_QUERIES = 10
MOST_GZIPPED = {"js": 35_000, "css": 20_000}
# More than the budget, so that one query for each of anything breaks it.
MANY = MOST_QUERIES + 1


def enlarge(campaign, gail, ann, brin):
    ShareFactory(campaign=campaign, owner=gail)
    for number in range(MANY):
        fellow = CharacterFactory(like="corra", campaign=campaign)
        Roller.for_character(seat_at(fellow.owner, fellow.pk)).roll(RollOrder(**WATCHING))
        Roller.for_character(seat_at(ann, brin.pk)).roll(RollOrder(**WATCHING))
        CharacterFactory(owner=ann)
        CampaignFactory(gm__user=ann)
        do(gail, brin, type="grant_talent", talent=brew(gail, f"Gift {number}").key, reason="Earned")
        do(gail, brin, type="grant_item", item=brew(gail, f"Relic {number}", kind="magic").key)
        do(gail, brin, type="grant_asset", name=f"Favour {number}")
        send_hit(brin, Hit(amount=number + 1))
    for _ in range(MANY):
        sessions.record(gail, campaign.pk, sessions.Report(hours=1))
    sessions.start(gail, campaign.pk)
    for character in campaign.characters.exclude(ledger=None):
        do(gail, character, type="award_xp", amount=400)
        do(character.owner, character, type="raise_skill", skill="craft")


@cache
def gzipped_size(name):
    return len(gzip.compress(Path(finders.find(name)).read_bytes()))


def excesses(html, queries):
    if queries > MOST_QUERIES:
        yield f"{queries} queries"
    for kind, most in MOST_GZIPPED.items():
        size = sum(map(gzipped_size, set(re.findall(rf'"/static/([^"]+\.{kind})"', html))))
        if size > most:
            yield f"{size:,} bytes of gzipped {kind}"


@pytest.mark.sweep
def test_every_page_keeps_to_its_budgets(request, campaign, gail, ann, brin, web):
    paths = {page: filled(page, request) for page in PAGES}
    enlarge(campaign, gail, ann, brin)
    browsers, over, seen = {user: web(user) for user in (ann, gail)}, [], set()
    for page, path in paths.items():
        for user, browser in browsers.items():
            with CaptureQueriesContext(connection) as queries:
                response = browser.get(path)
            assert response.status_code < 500, page
            if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
                seen.add(page)
                over += [f"{page}, for {user}: {excess}" for excess in excesses(response.text, len(queries))]
    assert not over, "\n".join(over)
    # The rest are downloads, streams and redirects.
    assert len(seen) > 0.75 * len(PAGES)
