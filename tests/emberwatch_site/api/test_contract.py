"""What scripts rely on, seen only through HTTP."""

import pytest

from tests.fixtures.cast import sample

SPELL = {"effects": ["blast"], "form": "line", "size": 20, "range": "close", "potency": 2}
SHIFT = {"up": "aggression", "down": "kinship"}


@pytest.fixture
def act(api, brin):
    def take(type, by=brin.owner, **fields):
        return api(by).post(f"/characters/{brin.pk}/actions", {"type": type, **fields})

    return take


def vitals(reply):
    sheet = reply.json()["sheet"]
    return sheet["hp"]["current"], sheet["hp"]["max"], sheet["status"]


def test_null_is_the_same_as_left_out(api, act, ann, gail, campaign):
    assert api(ann).post("/characters", sample("corra") | {"spread": None, "components": None}).status_code == 201
    assert vitals(act("take_damage", amount=5, damage_type="fire", boxes=None, soak_roll=None)) == (15, 20, "up")
    assert act("add_condition", condition="slowed", rounds=None, severity=None).json()["sheet"]["speed"] == 15
    assert api(gail).post(f"/campaigns/{campaign.pk}/sessions", {"hours": 3.5, "bonus": None}).json()["xp"] == 13
    assert act("shift_instinct", reason=None, **SHIFT).status_code == 200
    assert act("heal", amount=None).json()["problems"] == [{"code": "missing", "message": "“heal.amount” is required."}]


def test_null_in_a_patch_clears_the_field(api, gail, campaign):
    path = f"/campaigns/{campaign.pk}/house-rules"
    rules = [api(gail).patch(path, {"further_level_xp": xp}).json() for xp in (100, None)]
    assert [each["further_level_xp"] for each in rules] == [100, None]


@pytest.mark.parametrize(
    ("query", "entries"),
    [("limit=&offset=", [1, 2, 3]), ("limit=1&offset=1", [2]), ("limit=0", []), (f"offset={10**30}", [])],
)
def test_the_ledger_comes_in_pages(api, act, ann, brin, query, entries):
    act("award_xp", amount=9)
    act("raise_skill", skill="craft")
    page = api(ann).get(f"/characters/{brin.pk}/ledger?{query}").json()
    assert (page["count"], [line["entry"] for line in page["items"]]) == (3, entries)


def test_exhausted_halves_the_maximum_but_not_the_distance_to_death(act):
    assert vitals(act("add_condition", condition="exhausted")) == (10, 10, "up")
    assert vitals(act("take_damage", amount=10, damage_type="fire")) == (0, 10, "unconscious")
    assert vitals(act("take_damage", amount=19, damage_type="fire")) == (-19, 10, "dying")
    assert vitals(act("heal", amount=1)) == (-18, 10, "stable")
    killing = act("take_damage", amount=2, damage_type="fire")
    assert vitals(killing) == (-20, 10, "dead")
    assert [act("heal", amount=50).status_code, act("rest", recovery="heal").status_code] == [422, 422]
    assert vitals(act("undo", entry=killing.json()["entry"])) == (-18, 10, "stable")
    assert vitals(act("remove_condition", condition="exhausted")) == (-18, 20, "stable")


@pytest.mark.parametrize(
    ("boxes", "soak_roll", "hp"), [(0, 0, 8), (2, 2, 10), (2, 12, 20), (0, 1, None), (2, 1, None), (2, 13, None)]
)
def test_a_real_soak_roll_must_be_one_that_the_dice_can_show(api, act, ann, brin, boxes, soak_roll, hp):
    reply = act("take_damage", amount=12, damage_type="physical", boxes=boxes, soak_roll=soak_roll)
    assert reply.status_code == (200 if hp else 422)
    assert api(ann).get(f"/characters/{brin.pk}").json()["hp"]["current"] == (hp or 20)


@pytest.mark.parametrize(
    "action",
    [
        {"type": "award_xp", "amount": 20},
        {"type": "raise_skill", "skill": "primacy"},
        {"type": "raise_keep", "target": "effect:heal"},
        {"type": "buy_component", "component": "range:near"},
        {"type": "pick_component", "component": "effect:blast"},
        {"type": "pick_talent", "talent": "armored"},
        {"type": "pick_instinct", "instinct": "kinship"},
        {"type": "shift_instinct", **SHIFT},
        {"type": "take_damage", "amount": 90, "damage_type": "void", "boxes": 3},
        {"type": "heal", "amount": 2},
        {"type": "rest", "recovery": "repair"},
        {"type": "add_condition", "condition": "exhausted", "rounds": 2},
        {"type": "remove_condition", "condition": "slowed"},
    ],
    ids=lambda action: action["type"],
)
def test_each_action_can_be_undone_once(api, act, ann, brin, action):
    act("award_xp", amount=40)
    act("raise_skill", skill="veilcraft")
    act("add_condition", condition="slowed", severity=2)
    before = act("take_damage", amount=9, damage_type="fire", boxes=1, soak_roll=4).json()["sheet"]
    done = act(**action).json()
    assert done["sheet"] != before
    assert act("undo", entry=done["entry"]).json()["sheet"] == before
    assert act("undo", entry=done["entry"]).status_code == 422
    lines = api(ann).get(f"/characters/{brin.pk}/ledger").json()["items"]
    assert sum(line["xp"] for line in lines) == before["xp"]["unspent"]


@pytest.mark.parametrize("character", ["gone", "no-such-id", "x" * 100, ""])
def test_a_quote_for_a_character_who_does_not_exist_is_a_404(api, ann, character):
    assert api(ann).post("/spells/quote", SPELL | {"character": character}).status_code == 404
