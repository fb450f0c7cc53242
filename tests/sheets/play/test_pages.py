"""What holds for all the pages and drawers of play."""

import pytest

from tests.fixtures.cast import sheet


@pytest.mark.parametrize("value", ["\0", "-1", "9" * 30, "<b>x</b>"])
def test_bad_fields_change_nothing(web, campaign, ann, brin, value):
    client, before = web(ann), sheet(brin).character
    names = "amount boxes cover waiting item cost instinct skill faces burn condition recovery target to magic_rating"
    fields = dict.fromkeys(names.split(), value)
    for path in ("hit", "hit/send", "acquire", "conditions/charmed/resist", "rest", "first-aid", "give", "gear/1"):
        assert client.post(f"/characters/{brin.pk}/{path}/", fields).status_code in (400, 404, 422)
    for path in ("hit", "acquire", "conditions"):
        reply = client.get(f"/characters/{brin.pk}/{path}/", fields | {"waiting": ""})
        assert reply.status_code < 500
        assert "<b>x</b>" not in reply.text
    assert sheet(brin).character == before


@pytest.mark.parametrize(
    "path", ["gear/", "gear/1/", "hit/?amount=9", "hit/send/", "breath/", "shop/", "acquire/", "acquire/?item=bow"]
)
def test_a_page_takes_few_queries(web, django_assert_max_num_queries, ann, brin, brins_asset, waiting_hit, path):
    client = web(ann)
    with django_assert_max_num_queries(10):
        assert client.get(f"/characters/{brin.pk}/{path}").status_code == 200
