import pytest

from party import sessions
from rules.values import Refused
from tests.fixtures.cast import do, sheet
from tests.fixtures.growth import post_action, problem

PURCHASES = [
    ({"type": "raise_skill", "skill": "sneak"}, 10),
    ({"type": "raise_skill", "skill": "thrown"}, 12),
    ({"type": "raise_skill", "skill": "veilcraft"}, 9),
    ({"type": "raise_keep", "target": "sneak"}, None),
    ({"type": "raise_keep", "target": "effect:heal"}, 20),
    ({"type": "buy_component", "component": "range:near"}, 15),
]


def line(user, character, **action):
    return do(user, character, **action).receipt.entry


@pytest.mark.parametrize(("purchase", "price"), PURCHASES)
def test_every_purchase_needs_exactly_its_price_and_undoes_once(api, ann, brin, purchase, price):
    if price is None:
        price = 25
        do(ann, brin, type="set_rank", skill="sneak", rank=5, reason="Needed for Keep 5")
    client = api(ann)
    do(ann, brin, type="award_xp", amount=price - 2)
    assert problem(post_action(client, brin, **purchase)).endswith("1 more is needed.")
    before = post_action(client, brin, type="award_xp", amount=1).json()["sheet"]
    bought = post_action(client, brin, **purchase).json()
    assert bought["sheet"]["xp"]["unspent"] == 0
    assert post_action(client, brin, type="undo", entry=bought["entry"]).json()["sheet"] == before
    assert "already been undone" in problem(post_action(client, brin, type="undo", entry=bought["entry"]))


def test_order_is_by_number_and_not_by_time(api, ann, brin):
    do(ann, brin, type="award_xp", amount=30)
    *_, last = (line(ann, brin, type="raise_skill", skill="primacy") for _ in range(3))
    brin.ledger.entries.update(created=brin.created)
    do(ann, brin, type="undo", entry=last)
    assert (sheet(brin).character.ranks["primacy"], sheet(brin).character.xp_unspent) == (2, 22)


@pytest.mark.parametrize(
    ("first", "resting", "named"),
    [
        ({"skill": "sneak"}, {"type": "raise_keep", "target": "sneak"}, "Bought Sneak Keep 5"),
        ({"skill": "sneak"}, {"type": "raise_skill", "skill": "sneak"}, "Bought Sneak 6"),
        ({"skill": "primacy"}, {"type": "pick_component", "component": "effect:blast"}, "Blast Effect"),
    ],
)
def test_what_rests_on_a_rank_is_named_and_undone_only_when_asked(api, ann, brin, first, resting, named):
    do(ann, brin, type="award_xp", amount=60)
    do(ann, brin, type="raise_skill", skill="craft")
    before = sheet(brin).character
    entry = line(ann, brin, type="raise_skill", **first)
    do(ann, brin, **resting)
    assert named in problem(post_action(api(ann), brin, type="undo", entry=entry))
    assert sheet(brin).character != before
    post_action(api(ann), brin, type="undo", entry=entry, cascade=True)
    assert sheet(brin).character == before


def test_undoing_an_award_names_its_levels_picks_and_spares_the_rest(api, ann, brin):
    award = line(ann, brin, type="award_xp", amount=15)
    do(ann, brin, type="pick_talent", talent="armored")
    do(ann, brin, type="pick_talent", talent="aquatic")
    do(ann, brin, type="pick_instinct", instinct="kinship")
    preview = api(ann).get(f"/characters/{brin.pk}/ledger/{award}/undo").json()
    assert [one["entry"] for one in preview["dependents"]] == [4, 5]
    assert {"field": "Level", "before": "2", "after": "1"} in preview["differences"]
    do(ann, brin, type="undo", entry=award, cascade=True)
    state = sheet(brin).character
    assert (state.level, state.talents[-1].name, state.pending.total) == (1, "Armored", 0)


def test_a_confirmation_does_not_cover_lines_written_since(web, ann, brin):
    award = line(ann, brin, type="award_xp", amount=14)
    do(ann, brin, type="raise_skill", skill="craft")
    client, url = web(ann), f"/characters/{brin.pk}/ledger/{award}/undo/"
    assert "Bought Craft 3" in client.get(url).text
    do(ann, brin, type="raise_skill", skill="might")
    stale = client.post(url, {"cascade": "true", "seen": 3})
    assert (stale.status_code, "Bought Might 3" in stale.text) == (422, True)
    assert "Undone by line 5" in client.post(url, {"cascade": "true", "seen": 4}, follow=True).text


def test_an_undo_that_would_kill_warns_first(ann, brin):
    award = line(ann, brin, type="award_xp", amount=15)
    do(ann, brin, type="take_damage", amount=45, damage_type="physical")
    with pytest.raises(Refused, match="would leave Brin Underbough dead"):
        do(ann, brin, type="undo", entry=award)
    assert do(ann, brin, type="undo", entry=award, cascade=True).seat.sheet.status == "dead"


def test_a_level_while_wounded_and_its_undo_return_to_the_start(ann, brin):
    do(ann, brin, type="take_damage", amount=7, damage_type="physical")
    award = do(ann, brin, type="award_xp", amount=15)
    assert award.seat.sheet.hp.current == 18
    assert do(ann, brin, type="undo", entry=award.receipt.entry).seat.sheet.hp.current == 13


@pytest.mark.parametrize(("entry", "words"), [(1, "first line"), (3, "An undo cannot"), (99, "no line 99")])
def test_lines_that_cannot_be_undone(api, web, ann, brin, entry, words):
    do(ann, brin, type="undo", entry=line(ann, brin, type="award_xp", amount=5))
    assert words in problem(post_action(api(ann), brin, type="undo", entry=entry))
    assert words in web(ann).get(f"/characters/{brin.pk}/ledger/{entry}/undo/").text


def test_the_gms_lines_and_earlier_sessions_take_the_gm(api, web, campaign, ann, gail, brin):
    award = line(gail, brin, type="award_xp", amount=20)
    old = line(ann, brin, type="raise_skill", skill="craft")
    sessions.record(gail, campaign.pk, sessions.Report(hours=2))
    new = line(ann, brin, type="raise_skill", skill="might")
    tries = [post_action(api(ann), brin, type="undo", entry=entry, cascade=True) for entry in (award, old, new)]
    assert [reply.status_code for reply in tries] == [403, 403, 200]
    page = web(ann).get(f"/characters/{brin.pk}/ledger/{old}/undo/").text
    assert "only the GM can undo it" in page
    assert "Undo it<" not in page
    assert post_action(api(gail), brin, type="undo", entry=old).status_code == 200


def test_a_player_cannot_undo_the_gms_line_by_cascade(api, campaign, ann, gail, brin):
    do(gail, brin, type="award_xp", amount=20)
    own = line(ann, brin, type="raise_skill", skill="craft")
    do(gail, brin, type="raise_skill", skill="craft")
    assert post_action(api(ann), brin, type="undo", entry=own, cascade=True).status_code == 403
