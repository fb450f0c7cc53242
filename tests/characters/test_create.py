import pytest

from characters.models import Character
from ledger.models import Ledger
from tests.fixtures.cast import sample


def within(actual, expected):
    """`actual` cut down to the fields that `expected` has."""
    if isinstance(expected, dict):
        return {key: within(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [within(one, other) for one, other in zip(actual, expected, strict=True)]
    return actual


def test_brin_gives_the_sample_sheet(api, ann):
    reply = api(ann).post("/characters", sample("brin"))
    assert reply.status_code == 201
    expected = sample("brin.sheet") | {"id": reply.json()["id"]}
    assert within(reply.json(), expected) == expected
    assert reply.json()["resistances"] == expected["resistances"]
    assert api(ann).get(f"/characters/{expected['id']}").json() == reply.json()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"name": "  "}, "“name” cannot be blank."),
        ({"name": "x" * 201}, "at most 200 characters"),
        ({"name": "a\0b"}, "cannot be stored"),
        ({"name": "a\ud800"}, "cannot be stored"),
        ({"size": "huge"}, "for the GM's creatures only"),
        ({"instincts": {"curiosity": 4}}, "“instincts” must have at least 7"),
        ({"ranks": {"sneak": True}}, "whole number"),
        ({"ranks": {"athletics": 2}}, "no skill called 'athletics'"),
        ({"weapons": ["dagger"]}, "must be a focus"),
        ({"colour": "red"}, "“colour” is not a known field."),
    ],
)
def test_a_bad_build_is_refused_and_leaves_nothing(api, ann, change, words):
    reply = api(ann).post("/characters", sample("brin") | change)
    assert reply.status_code == 422
    assert words in " ".join(problem["message"] for problem in reply.json()["problems"])
    assert not Character.objects.exists()
    assert not Ledger.objects.exists()
