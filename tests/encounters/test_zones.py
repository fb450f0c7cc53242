"""An enemy's zone: it is listed, strikes once a round, counts down, and can be ended or Dispelled."""

import pytest

from rules.values import Refused
from tests.fixtures.spellcasting import codes, ok

FIRE = {"name": "Wall of fire", "dice": 2, "damage_type": "fire", "area": True, "potency": 3, "lasts": 2}


@pytest.fixture
def wall(fight, dice):
    """The fields that name a wall of 9 Fire, which has reached nobody yet."""
    mage = fight.add(block={"name": "Mage", "hp": 10, "attacks": [FIRE]})
    dice.queue(5, 4)
    fight("attack", enemy=mage)
    return {"enemy": mage, "zone": fight.state.enemy(mage).zones[0].id}


def zones(player):
    return [
        (zone["name"], zone["rounds"], zone["potency"]) for each in player.board["enemies"] for zone in each["zones"]
    ]


def test_it_strikes_once_a_round_until_its_rounds_run_out(fight, wall, gm_for_brin, brin):
    for left in (2, 1):
        assert zones(gm_for_brin) == [("Wall of fire", left, 3)]
        assert "9 Fire" in fight("apply_zone", **wall, targets=[brin.pk]).message
        assert codes(gm_for_brin.order("apply_zone", **wall, targets=[brin.pk])) == ["already_sent"]
        fight("next_round")
    assert (zones(gm_for_brin), brin.prompts.filter(kind="hit").count()) == ([], 2)
    with pytest.raises(Refused, match="has ended"):
        fight("apply_zone", **wall, targets=[brin.pk])


def test_players_know_only_its_name_and_only_if_they_see_its_enemy(fight, wall, as_brin, web, ann, brin):
    assert zones(as_brin) == [("Wall of fire", None, None)]
    assert as_brin.order("end_zone", **wall).status_code == 403
    pages = (brin.get_absolute_url(), fight.campaign.get_absolute_url())
    assert all("Wall of fire" in web(ann).get(page).text for page in pages)
    fight("edit_enemy", enemy=wall["enemy"], shown="hidden")
    assert not any("Wall of fire" in web(ann).get(page).text for page in pages)


def test_a_dispel_of_its_potency_ends_it_unless_taken_back(wall, as_brin, web, ann):
    assert codes(as_brin.strike(ok(as_brin.cast("blast")), wall["zone"])) == ["nothing_to_send"]
    for potency, left in ((2, 1), (3, 0)):
        dispel = ok(as_brin.cast("dispel", potency=potency))
        ok(as_brin.strike(dispel, wall["zone"]))
        assert len(zones(as_brin)) == left
    web(ann).post(f"/rolls/{dispel['id']}/take-back/")
    assert len(zones(as_brin)) == 1


@pytest.mark.parametrize("order", ["end_zone", "undo_attack", "end_scene"])
def test_the_gm_can_end_it(fight, wall, gm_for_brin, order):
    fight(order, **{"end_zone": wall, "undo_attack": {"enemy": wall["enemy"]}}.get(order, {}))
    assert zones(gm_for_brin) == []
