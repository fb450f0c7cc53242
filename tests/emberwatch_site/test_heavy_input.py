"""Input that would cost every other table is refused before the work is done."""

import pytest
from django.urls import get_resolver, resolve, reverse

from common.limits import MB
from emberwatch_site.body_limits import FILE_ROUTES
from ledger import files
from tests.fixtures.cast import do


def messages(reply):
    return [problem["message"] for problem in reply.json()["problems"]]


def test_a_route_that_takes_no_file_has_a_small_limit_and_states_it(api, ann, brin):
    reply = api(ann).post(f"/characters/{brin.pk}/actions", b" " * (2 * MB + 1))
    assert (reply.status_code, messages(reply)) == (413, ["A request with no file can be at most 2 MB."])


def test_a_file_past_all_that_the_server_takes_is_told_its_own_limit(api, ann, brin):
    reply = api(ann).put(f"/characters/{brin.pk}/portrait", bytes(22 * MB))
    assert (reply.status_code, messages(reply)) == (413, ["A portrait can be at most 10 MB."])


@pytest.mark.parametrize("name", FILE_ROUTES)
def test_each_file_route_is_named_as_its_address_resolves(name):
    namespace, _, route = name.partition(":")
    [(_, arguments)] = get_resolver().namespace_dict[namespace][1].reverse_dict[route][0]
    assert resolve(reverse(name, args=["x"] * len(arguments))).view_name == name


def test_a_file_is_refused_at_its_first_bad_line(api, ann, brin):
    file = api(ann).get(f"/characters/{brin.pk}/export").json()
    one, many = (api(ann).post("/characters/import", file | {"ledger": [{}] * count}) for count in (1, 5000))
    assert (many.status_code, messages(many)) == (422, messages(one))


def test_faults_past_counting_are_not_described_one_by_one(api, ann, brin):
    file = api(ann).get(f"/characters/{brin.pk}/export").json()
    file["character"]["items"] = [0] * 20_000
    assert messages(api(ann).post("/characters/import", file)) == [
        "The file has 20,000 values that are wrong, which is too many to list."
    ]


def test_a_sheet_stuffed_with_faults_is_refused_unread(api, ann, brin):
    file = api(ann).get(f"/characters/{brin.pk}/export").json()
    file["character"]["items"] = [{}] * 30_000
    assert messages(api(ann).post("/characters/import", file)) == [
        "The file is damaged: one part of it holds far more than a sheet can."
    ]


def test_a_file_too_large_to_import_is_written_more_briefly(api, ann, brin, monkeypatch):
    for _ in range(3):
        do(ann, brin, type="award_xp", amount=1)
    full = api(ann).get(f"/characters/{brin.pk}/export")
    monkeypatch.setattr(type(files.limits.CHARACTER_FILE), "most_bytes", len(full.content) - 20)
    brief = api(ann).get(f"/characters/{brin.pk}/export")
    assert ("by_gm" in full.json()["ledger"][1], "by_gm" in brief.json()["ledger"][1]) == (True, False)
    copy = api(ann).post("/characters/import", brief.content)
    monkeypatch.undo()
    assert api(ann).get(f"/characters/{copy.json()['id']}/export").json()["ledger"] == full.json()["ledger"]
