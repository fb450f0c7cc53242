import pytest

from rules.emberwatch.growth.comparison import compare
from rules.emberwatch.sheet import Sheet
from tests.fixtures.cast import decided, do, played, sheet, state_of
from tests.fixtures.growth import post_action

OVERRIDES = [
    ({"type": "set_rank", "skill": "sneak", "rank": 7}, ("Sneak Rank", "4", "7")),
    ({"type": "set_keep", "target": "craft", "keep": 6}, ("Craft Keep", "3", "6")),
    ({"type": "set_instinct", "instinct": "aggression", "value": 8}, ("Aggression", "0", "8")),
    ({"type": "adjust_xp", "earned": 15}, ("Level", "1", "2")),
    ({"type": "adjust_xp", "unspent": -1}, ("XP to spend", "1", "0")),
    ({"type": "set_body", "size": "huge", "species": "Bear"}, ("Size", "Small", "Huge")),
    ({"type": "grant_talent", "talent": "armored"}, ("Maximum Soak", "13", "19")),
    ({"type": "remove_talent", "talent": "arcane-charm", "refund": True}, ("Picks to make", "1", "2")),
    ({"type": "set_component", "component": "range:sight"}, ("Component", "", "Sight Range")),
    ({"type": "set_component", "component": "effect:heal", "known": False}, ("Component", "Heal Effect", "")),
    ({"type": "grant_picks", "instincts": 2, "talents": -1}, ("Picks to make", "1", "2")),
    ({"type": "grant_modifier", "modifier": {"stat": "hp", "amount": 3}}, ("Maximum HP", "20", "23")),
]


@pytest.mark.parametrize(("action", "difference"), OVERRIDES)
def test_an_override_changes_the_sheet_and_shows_its_reason(action, difference):
    brin, action = state_of("brin"), action | {"reason": "The well"}
    assert decided(brin, **action).label.endswith(": The well")
    found = compare(Sheet(brin), Sheet(played(brin, **action)))
    assert difference in [(one.field, one.before, one.after) for one in found]


def test_overrides_take_the_gm_and_a_reason_and_undo_cleanly(api, campaign, ann, gail, brin):
    player, gm, before = api(ann), api(gail), sheet(brin).character
    for action, _ in OVERRIDES:
        assert post_action(player, brin, **action, reason="Please").status_code == 403
        assert post_action(gm, brin, **action, reason=" ").status_code == 422
        do(gail, brin, type="undo", entry=post_action(gm, brin, **action, reason="So").json()["entry"])
        assert sheet(brin).character == before


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ({"type": "set_rank", "skill": "sneak", "rank": 4}, "unchanged"),
        ({"type": "grant_picks"}, "unchanged"),
        ({"type": "adjust_xp", "unspent": -2}, "xp_limit"),
        ({"type": "set_component", "component": "range:self", "known": False}, "free_component"),
        ({"type": "remove_talent", "talent": "armored"}, "talent_not_held"),
        ({"type": "grant_modifier", "modifier": {"stat": "resistance", "target": "choice"}}, "bad_modifier"),
        ({"type": "revive"}, "not_dead"),
    ],
)
def test_an_override_that_means_nothing_is_refused(action, code):
    assert decided(state_of("brin"), **action, reason="So").code == code


def test_the_gm_lifts_death():
    dead = played(state_of("brin"), type="take_damage", amount=90, damage_type="physical")
    assert dead.wounds.dead
    alive = Sheet(played(dead, type="revive", reason="The ember"))
    assert (alive.status, alive.hp.current) == ("up", 1)


def test_a_modifier_is_given_and_ended_from_the_page(web, ann, brin):
    client, url = web(ann), f"/characters/{brin.pk}/grow/"
    client.post(f"{url}modifier/", {"what": "resistance:fire", "amount": 4, "reason": "Scarred"})
    assert sheet(brin).resistances["fire"].parts == (("Scarred", 4),)
    assert "End +4 Fire Resistance" in client.get(f"{url}?show=gm").text
    grant = {"reason": "Scarred", "modifier.stat": "resistance", "modifier.target": "fire", "modifier.amount": 4}
    client.post(url, {"type": "end_modifier", "reason": "Healed"} | {f"grant.{k}": v for k, v in grant.items()})
    assert sheet(brin).character.grants == ()


def test_every_tab_opens_at_the_highest_settings(web, ann, brin):
    for skill in ("sneak", "soulsong", "brawling", "might"):
        do(ann, brin, type="set_rank", skill=skill, rank=10, reason="So")
    do(ann, brin, type="set_keep", target="sneak", keep=10, reason="So")
    do(ann, brin, type="set_keep", target="effect:heal", keep=1, reason="So")
    do(ann, brin, type="set_instinct", instinct="curiosity", value=10, reason="So")
    web(ann).post(f"/characters/{brin.pk}/grow/goals/", {"words": "Heal Keep 4"})
    client = web(ann)
    for tab in (
        "",
        "spend/",
        "spend/?show=magic",
        "grow/",
        "grow/?show=instincts",
        "grow/?show=plan",
        "ledger/history/",
    ):
        assert client.get(f"/characters/{brin.pk}/{tab}").status_code == 200


@pytest.mark.parametrize(("had", "given", "left"), [(-1, 0, -1), (-2, 1, -1), (-1, -1, -1), (1, -3, 0)])
def test_granting_picks_neither_forgives_owed_shifts_nor_makes_a_debt(had, given, left):
    brin = played(state_of("brin", shifts_left=had), type="grant_picks", talents=1, shifts=given, reason="So")
    assert brin.shifts_left == left
