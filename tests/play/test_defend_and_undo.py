"""How long a Defend counts, and what becomes of a hit that is discarded or undone."""

import pytest

from tests.fixtures.spellcasting import codes, ok


def test_with_no_tracker_defend_ends_at_the_next_end_turn_but_one(as_brin):
    ok(as_brin.act("defend"))
    assert [ok(as_brin.act("end_turn"))["sheet"]["defending"] for _ in range(3)] == [True, False, False]
    assert ok(as_brin.client.post(f"{as_brin.path}/soak/odds", {"hit": {"amount": 9}, "boxes": 2}))["soak_dice"] == 2
    ok(as_brin.act("defend"))
    assert ok(as_brin.act("end_turn"))["sheet"]["defending"]


@pytest.mark.parametrize(("defends_first", "soak_dice"), [(True, 4), (False, 2)])
def test_a_hit_is_soaked_with_the_defend_that_it_met(fight, as_brin, defends_first, soak_dice):
    ok(as_brin.act("defend", defending=defends_first))
    fight("attack", enemy=fight.wight.id, targets=[as_brin.id])
    fight("next_round")
    ok(as_brin.act("defend", defending=not defends_first))
    assert ok(as_brin.soak(boxes=2))["blow"]["soak"]["dice"] == soak_dice


@pytest.mark.parametrize(("choices", "boxes"), [({}, 9), ({"defending": "yes"}, 5), ({"cover": 2}, 7)])
def test_the_suggested_boxes_follow_the_other_choices(web, ann, brin, choices, boxes):
    page = web(ann).get(f"/characters/{brin.pk}/hit/", {"amount": 31, "boxes": 9, "suggested": 9} | choices)
    assert f'name="boxes" value="{boxes}"' in page.text


def test_a_discarded_hit_comes_back_with_an_undo(waiting_hit, as_brin):
    ok(as_brin.client.delete(f"{as_brin.path}/waiting/{waiting_hit.pk}"))
    line = ok(as_brin.client.get(f"{as_brin.path}/ledger"))["items"][-1]
    assert (line["label"], as_brin.waiting) == ("Discarded a hit for 18 Acid from Bog wight", [])
    ok(as_brin.act("undo", entry=line["entry"]))
    assert [each["data"] for each in as_brin.waiting] == [waiting_hit.data]


def test_an_undone_hit_waits_again_unless_the_player_typed_it(waiting_hit, as_brin):
    rolled = ok(as_brin.soak())
    sent = ok(as_brin.client.post(f"{as_brin.path}/soak/{rolled['id']}/apply", {}))["entry"]
    for entry in (ok(as_brin.act("take_damage", amount=1))["entry"], sent):
        ok(as_brin.act("undo", entry=entry))
    assert ([each["data"]["amount"] for each in as_brin.waiting], as_brin.sheet["hp"]["current"]) == ([18], 20)


def test_the_dying_can_only_heal_in_a_rest(as_brin, web, ann):
    ok(as_brin.act("lose_hp", amount=30))
    assert codes(as_brin.act("rest", recovery="repair")) == codes(as_brin.act("rest", recovery="identify")) == ["dying"]
    assert 'value="stabilize"' in web(ann).get(f"{as_brin.path}/rest/").text
    ok(as_brin.act("stabilize"))
    ok(as_brin.act("rest", recovery="repair"))
