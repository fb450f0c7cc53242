import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Roll
from characters.models import KeptReply
from tests.access.routes import OK, all_rows
from tests.access.test_routes_by_role import API
from tests.ledger.test_races import together

KEY = {"Idempotency-Key": "once"}
SNEAKING = {"skill": "sneak", "instinct": "curiosity"}
POSTS = [
    row
    for row in all_rows()
    if row.route.startswith(f"POST {API}") and ("/characters/{" in row.path or "/drafts/{" in row.path)
]


@pytest.mark.parametrize("row", POSTS, ids=lambda row: row.route)
def test_a_repeated_post_on_a_character_writes_nothing(row, request, campaign, api, ann, gail):
    client = api(ann if row.who.ann == OK else gail)
    path, body = row.prepare(request)
    path = path.removeprefix(API)
    first = client.post(path, body, headers=KEY)
    assert first.status_code < 300, first.text
    with CaptureQueriesContext(connection) as queries:
        second = client.post(path, body, headers=KEY)
    assert (second.status_code, second.json()) == (200, first.json() if first.content else None)
    assert not [query for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def test_a_refusal_is_not_kept(api, ann, brin):
    assert api(ann).post(f"/characters/{brin.pk}/echo", {}, headers=KEY).status_code == 422
    assert not KeptReply.objects.exists()


def test_a_key_is_one_users_on_one_character(api, campaign, ann, gail, brin, corra):
    for user, character in ((ann, brin), (gail, brin), (gail, corra)):
        assert api(user).post(f"/characters/{character.pk}/rolls", SNEAKING, headers=KEY).status_code == 201


def test_only_the_latest_replies_are_kept(api, settings, ann, brin):
    settings.LIMITS = {"kept_replies": 2}
    path = f"/characters/{brin.pk}/rolls"
    statuses = [api(ann).post(path, SNEAKING, headers={"Idempotency-Key": key}).status_code for key in "abcba"]
    assert statuses == [201, 201, 201, 200, 201]


@pytest.mark.django_db(transaction=True)
def test_twins_that_race_roll_once(api, ann, brin):
    clients = [api(ann) for _ in range(4)]
    replies = together(lambda client: client.post(f"/characters/{brin.pk}/rolls", SNEAKING, headers=KEY), clients)
    assert (sorted(reply.status_code for reply in replies), Roll.objects.count()) == ([200, 200, 200, 201], 1)


def test_two_copies_sent_at_once_with_one_key_make_one(transactional_db, api, ann, brin):
    replies = together(
        lambda client: client.post(f"/characters/{brin.pk}/duplicate", headers=KEY), [api(ann), api(ann)]
    )
    assert (sorted(reply.status_code for reply in replies), ann.characters.count()) == ([200, 201], 2)
