import csv
import io

import pytest

from characters import plans
from characters.writing import act
from party import sessions
from rules.emberwatch.actions.awards import AwardXp
from tests.fixtures.cast import do


@pytest.fixture
def career(campaign, ann, gail, brin):
    """Lines: 2 an award of 11, 3 Craft 3, 4 an award of 13, 5 Sneak 5, 6 its undo."""
    for hours, skill in ((3, "craft"), (4, "sneak")):
        sessions.record(gail, campaign.pk, sessions.Report(hours=hours))
        do(ann, brin, type="raise_skill", skill=skill)
    do(ann, brin, type="undo", entry=5)
    return f"/characters/{brin.pk}/ledger"


def test_lines_say_who_paid_what_and_sum_to_the_balance(api, ann, career):
    ledger = api(ann).get(career).json()
    assert ledger["count"] == 6
    assert [(line["xp"], line["balance"], line["by"], line["undone_by"]) for line in ledger["items"]] == [
        (1, 1, "ann", None),
        (11, 12, "gail", None),
        (-6, 6, "ann", None),
        (13, 19, "gail", None),
        (-10, 9, "ann", 6),
        (10, 19, "ann", None),
    ]


@pytest.mark.parametrize(
    ("query", "entries"),
    [
        ({"limit": 2, "offset": 3}, [4, 5]),
        ({"limit": 10**30, "offset": 10**30}, []),
        ({"kind": "purchase"}, [3, 5]),
        ({"kind": "purchase", "session": "After session 1"}, [3]),
    ],
)
def test_pages_and_filters(api, ann, career, query, entries):
    assert [line["entry"] for line in api(ann).get(career, query).json()["items"]] == entries


def test_the_tab_filters_too(web, ann, career):
    page = web(ann).get(f"{career}/", {"kind": "purchase", "session": "After session 2", "page": "x"}).text
    assert "<s>Bought Sneak 5</s>" in page
    assert "Bought Craft 3" not in page


def test_the_sheet_as_it_stood_and_the_difference(api, web, ann, career):
    points = api(ann).get(f"{career}/sessions").json()
    assert points["After session 1"] == 3
    assert api(ann).get(f"{career}/3/sheet").json()["xp"] == {"earned": 11, "unspent": 6}
    assert api(ann).get(f"{career}/5/sheet").json()["skills"]["sneak"]["rank"] == 5
    difference = api(ann).get(f"{career}/difference", {"since": 1, "at": 3}).json()
    assert [tuple(one.values()) for one in difference] == [
        ("XP earned", "0", "11"),
        ("XP to spend", "1", "6"),
        ("Craft Rank", "2", "3"),
    ]
    assert "2 → <b>3</b>" in web(ann).get(f"{career}/history/", {"since": 1, "at": 3}).text


@pytest.mark.parametrize("at", ["0", "-1", "7", "9" * 40, "x"])
def test_a_line_that_is_not_there_is_refused(api, web, ann, career, at):
    assert api(ann).get(f"{career}/difference", {"at": at}).status_code == 422
    assert web(ann).get(f"{career}/history/", {"at": at}).status_code == 422


def test_a_huge_line_number_is_refused(web, ann, career):
    assert web(ann).get(f"{career}/{10**30}/undo/").status_code == 422


def test_text_stays_text_in_the_csv(web, ann, brin):
    ann.username = "=1+1"
    ann.save()
    reason = 'O\'Hare "Red", Łucja 美咲 🦔\n@everyone'
    do(ann, brin, type="award_xp", amount=9, reason=reason)
    do(ann, brin, type="raise_skill", skill="craft")
    reply = web(ann).get(f"/characters/{brin.pk}/ledger/csv/")
    rows = list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))
    assert (rows[1]["By"], rows[1]["Change"]) == ("'=1+1", f"Earned 9 XP: {reason}")
    assert (rows[2]["XP"], rows[2]["Balance"]) == ("-6", "4")


@pytest.mark.parametrize(
    "page",
    [
        "ledger/?kind=award&page=2",
        "ledger/history/?since=3&at=40",
        "grow/?pick=talents",
        "grow/?show=instincts",
        "grow/?show=plan",
    ],
)
def test_a_page_takes_at_most_ten_queries(web, ann, gail, brin, career, page, django_assert_max_num_queries):
    act(gail, brin.pk, *[AwardXp(amount=1)] * 40)
    plans.add_goals(ann, brin.pk, ["Sneak Keep 6", "Finishing Blow", "Remote Range"])
    client = web(ann)
    with django_assert_max_num_queries(10):
        assert client.get(f"/characters/{brin.pk}/{page}").status_code == 200


@pytest.mark.parametrize(
    ("zone", "day", "time"),
    [("America/Chicago", "9 Jan 2026", "20:30 CST"), ("Nowhere/Else", "10 Jan 2026", "02:30 UTC")],
)
def test_times_are_the_readers_own(web, ann, brin, zone, day, time):
    brin.ledger.entries.update(created="2026-01-10T02:30Z")
    client = web(ann)
    client.cookies["zone"] = zone
    page = client.get(f"/characters/{brin.pk}/ledger/").text
    assert (f">{day}<" in page, time in page) == (True, True)
    assert b"2026-01-10 02:30" in client.get(f"/characters/{brin.pk}/ledger/csv/").content
