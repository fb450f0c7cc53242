"""The limits that have no test beside their own subject."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from accounts import limits
from tests.fixtures.cast import do


@pytest.fixture
def needs(settings):
    """`needs(limit, 3, send)`: a limit of 2 refuses the request in its own words, and one of 3 allows it."""

    def check(limit, room, send):
        settings.LIMITS = {limit.name: room - 1}
        refused = send()
        assert refused.status_code == (413 if isinstance(limit, limits.Size) else 422), refused.text
        assert limit.refusal.message in refused.json()["problems"][0]["message"]
        settings.LIMITS = {limit.name: room}
        allowed = send()
        assert allowed.status_code < 300, allowed.text

    return check


def test_the_manual_lists_each_limit_with_its_default():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    for limit in limits.all_limits():
        assert f"| `{limit.name.upper()}` | {limit.default:,} " in manual


def test_a_portraits_megapixels(needs, api, ann, brin):
    Image.new("1", (1001, 1000)).save(picture := BytesIO(), "PNG")
    needs(limits.MEGAPIXELS, 2, lambda: api(ann).put(f"/characters/{brin.pk}/portrait", picture.getvalue()))


def test_the_rows_and_lines_of_an_import(needs, api, ann):
    needs(limits.TABLE_ROWS, 2, lambda: api(ann).post("/talents/import?format=csv", b"Name,Type\n\nHardy,Passive"))
    needs(limits.PASTE_LINES, 3, lambda: api(ann).post("/talents/import", b"Hardy\nPassive\nYou are hard to hurt."))


def test_the_lines_that_a_files_undos_replay(needs, api, ann, brin):
    do(ann, brin, type="lose_hp", amount=1)
    api(ann).post(f"/characters/{brin.pk}/actions", {"type": "undo", "entry": 2})
    file = api(ann).get(f"/characters/{brin.pk}/export").json()
    needs(limits.REPLAYED_LINES, 1, lambda: api(ann).post("/characters/import", file))
