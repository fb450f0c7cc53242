import json
from contextlib import ExitStack

import httpx
import pytest
from django.db import connection, transaction

from common.events import ACCESS, publish
from tests.fixtures.cast import do


@pytest.fixture
def listen(server, api):
    """Opens a stream and gives its `data:` lines."""
    with ExitStack() as streams:
        client = streams.enter_context(httpx.Client(base_url=f"{server}/api/v1", timeout=10))

        def open_stream(user, path, token=None, tab=None):
            headers = {"Authorization": f"Bearer {token or api(user).token}"}
            headers |= {"Emberwatch-Tab": tab} if tab else {}
            reply = streams.enter_context(client.stream("GET", f"{path}/events", headers=headers))
            if reply.is_error:
                reply.read()
                return reply
            assert reply.headers["Content-Type"] == "text/event-stream"
            assert "Emberwatch-Topics" not in reply.headers
            lines = reply.iter_lines()
            assert next(lines) == ": connected"
            return (line for line in lines if line.startswith("data:"))

        yield open_stream


def test_a_change_reaches_the_party_and_says_nothing_of_itself(listen, campaign, gail, ben, brin):
    streams = [listen(user, f"/campaigns/{campaign.pk}") for user in (gail, ben)]
    do(gail, brin, type="award_xp", amount=7)
    assert [next(stream) for stream in streams] == ['data: {"kind": "changed"}'] * 2


def test_a_page_hears_whose_sheet_changed_only_if_it_may_see_sheets(listen, campaign, gail, ann, ben, brin):
    campaign.share_sheets = False
    campaign.save()
    streams = [listen(user, f"/campaigns/{campaign.pk}", tab="a-tab") for user in (gail, ben)]
    do(ann, brin, type="lose_hp", amount=1)
    heard = [json.loads(next(stream).removeprefix("data:")) for stream in streams]
    assert heard == [{"kind": "changed", "about": about, "own": False} for about in (f"sheet:{brin.pk}", "sheet")]


def test_a_character_outside_any_campaign_has_a_stream(listen, ann, brin):
    stream = listen(ann, f"/characters/{brin.pk}")
    do(ann, brin, type="award_xp", amount=1)
    assert "changed" in next(stream)


def test_a_sheet_hears_its_campaign_but_not_a_fellows_changes(listen, campaign, ann, ben, brin, corra):
    stream = listen(ann, f"/characters/{brin.pk}")
    do(ben, corra, type="lose_hp", amount=1)
    publish(campaign.topic, kind="session")
    assert "session" in next(stream)


def test_nothing_is_sent_for_other_topics_or_a_rollback(listen, campaign, gail):
    stream = listen(gail, f"/campaigns/{campaign.pk}")
    publish("campaign:another", kind="elsewhere")
    with transaction.atomic():
        publish(campaign.topic, kind="undone")
        transaction.set_rollback(True)
    publish(campaign.topic, kind="last")
    assert "last" in next(stream)


def test_removal_ends_that_members_stream_alone(listen, campaign, gail, ben):
    gms, bens = (listen(user, f"/campaigns/{campaign.pk}") for user in (gail, ben))
    campaign.members.filter(user=ben).delete()
    publish(campaign.topic, kind=ACCESS)
    assert list(bens) == []
    assert "access" in next(gms)


def test_revoking_a_token_ends_its_stream(listen, api, ann, brin):
    client = api(ann)
    made = client.post("/account/tokens", {"name": "Bot"}).json()
    stream = listen(ann, f"/characters/{brin.pk}", made["token"])
    client.delete(f"/account/tokens/{made['id']}")
    assert list(stream) == []


def test_streams_hold_no_threads_and_are_limited(listen, server, ann, brin, settings):
    settings.LIMITS = {"streams": 20}
    streams = [listen(ann, f"/characters/{brin.pk}") for _ in range(20)]
    refused = listen(ann, f"/characters/{brin.pk}")
    assert refused.status_code == 429
    assert "20 live connections" in refused.json()["problems"][0]["message"]
    do(ann, brin, type="award_xp", amount=1)
    assert all("changed" in next(stream) for stream in streams)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL carries events between processes.")
def test_streams_catch_up_after_the_database_drops_the_listener(listen, ann, brin):
    stream = listen(ann, f"/characters/{brin.pk}")
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND query LIKE 'LISTEN%%'"
        )
    assert "access" in next(stream)
    do(ann, brin, type="award_xp", amount=1)
    assert "changed" in next(stream)
