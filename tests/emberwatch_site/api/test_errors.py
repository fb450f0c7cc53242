import errno
import sqlite3

import httpx
import pytest
from django.db import DataError, OperationalError
from pydantic import Field, ValidationError

from common.problems import refusals_from
from rules.values import Name, Value, Whole


def problem(response):
    [only] = response.json()["problems"]
    return response.status_code, only["message"]


class Order(Value):
    name: Name = "Brin"
    ranks: list[Whole] = []
    amount: int = Field(1, ge=1, le=1000)


@pytest.mark.parametrize(
    ("given", "sentence"),
    [
        ({"name": " "}, "“name” cannot be blank."),
        ({"name": "a\0"}, "“name” is not valid: it holds a character that cannot be stored."),
        ({"amount": 1001}, "“amount” must be at most 1,000."),
        ({"ranks": [1, "two"]}, "“ranks[1]” must be a whole number."),
        ({"col\0our": 1}, "“col\N{REPLACEMENT CHARACTER}our” is not a known field."),
        ([], "The file must be a JSON object."),
    ],
)
def test_a_sentence_names_the_field(given, sentence):
    with pytest.raises(ValidationError) as raised:
        Order.model_validate(given)
    assert [refusal.message for refusal in refusals_from(raised.value, "The file")] == [sentence]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b'{"name": ', "not valid JSON: see line 1, column 10"),
        (b"\xff\xfe\xfd", "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"name": NaN}', "number that cannot be read"),
        (b'{"name": ' + b"9" * 5000 + b"}", "number that cannot be read"),
        (b'{"name": "\\ud800"}', "“name” holds a character that cannot be stored"),
        (b"{}", "“name” is required"),
        (b"[]", "body must be a JSON object"),
        (b"", "body is required"),
    ],
    ids=range(9),
)
def test_a_malformed_body_is_a_422(api, ann, body, words):
    status, message = problem(api(ann).post("/account/tokens", body))
    assert status == 422
    assert words in message


def test_every_other_refusal_has_the_same_shape(api, ann):
    assert problem(api(None).get("/account"))[0] == 401
    assert problem(api(None).get("/account", headers={"Authorization": "Bearer ew_wrong"}))[0] == 401
    assert problem(api(ann).get("/no-such-route"))[0] == 404
    assert problem(api(ann).get("/characters/nobody"))[0] == 404
    assert problem(api(ann).delete("/account"))[0] == 405
    assert problem(api(ann).get("/account", {"q": "\0"}))[0] == 422


def test_too_many_requests(api, web, ann, settings):
    settings.LIMITS = {"requests": 2}
    client = api(ann)
    assert [client.get("/account").status_code for _ in range(3)] == [200, 200, 429]
    page = web(ann).get("/accounts/settings/")
    assert (page.status_code, page["Retry-After"]) == (429, "60")


@pytest.mark.parametrize("path", ["/account", "/openapi.json", "/docs", "/compendium/skills"])
def test_requests_with_no_valid_token_are_counted_by_address(api, settings, path):
    settings.LIMITS = {"requests": 1}
    assert api(None).get("/account").status_code == 401
    assert problem(api(None).get(path))[0] == 429
    assert problem(api(None).get(path, headers={"Authorization": "Bearer ew_wrong"}))[0] == 429
    assert api(None).client.get("/api/v1/account", REMOTE_ADDR="192.0.2.1").status_code == 401


def test_a_token_is_counted_once_and_apart_from_its_address(api, ann, ben, settings, django_assert_num_queries):
    settings.LIMITS = {"requests": 1}
    anns, bens = api(ann), api(ben)
    with django_assert_num_queries(1):
        assert anns.get("/account").status_code == 200
    assert api(None).get("/account").status_code == 401
    assert [bens.get("/compendium/skills").status_code for _ in range(2)] == [200, 429]


def full_sqlite():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as raised:
        database.execute("CREATE TABLE one_more (page)")
    error = OperationalError(*raised.value.args)
    error.__cause__ = raised.value
    return error


@pytest.mark.parametrize(
    ("make_error", "status", "words"),
    [
        (lambda: OperationalError("connection refused"), 503, "database is not answering"),
        (full_sqlite, 507, "disk is full"),
        (lambda: OSError(errno.ENOSPC, "No space left"), 507, "disk is full"),
        (lambda: DataError("PostgreSQL text fields cannot contain NUL (0x00) bytes"), 422, "holds a NUL character"),
        (lambda: KeyError("a bug"), 500, "met an error"),
    ],
)
def test_a_failure_of_storage_is_said_plainly(api, web, ann, monkeypatch, make_error, status, words):
    def fail(*arguments):
        raise make_error()

    script, browser = api(ann), web(ann, raise_request_exception=False)
    script.client.raise_request_exception = False
    monkeypatch.setattr("common.limits.Count.check", fail)
    answer = problem(script.post("/account/tokens", {"name": "Bot"}))
    page = browser.post("/accounts/tokens/", {"name": "Bot"})
    assert answer[0] == page.status_code == status
    assert words in answer[1]
    assert words in page.text


def test_the_real_server_takes_chunks_and_refuses_too_much(server, api, ann, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100_000
    with httpx.Client(base_url=f"{server}/api/v1", headers={"Authorization": f"Bearer {api(ann).token}"}) as client:
        assert client.post("/account/tokens", content=iter([b'{"name":', b'"Bot"}'])).status_code == 201
        assert problem(client.post("/account/tokens", content=b" " * 100_001))[0] == 413
        assert problem(client.post("/account/tokens", content=iter([b" " * 60_000] * 2)))[0] == 413
