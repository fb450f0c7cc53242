"""Section 6: Strikes, Guard and cover. The last die of most turns is the enemy's miss."""

import pytest

from tests.fixtures.emberfall import damage_dealt, facing, figures, party_of, play, said


@pytest.mark.parametrize(
    ("faces", "damage"),
    [((4, 5), 5 + 4), ((3,), 0), ((20, 5), 5 + 4 + 8)],
    ids=["meets the Guard", "misses", "Triumph"],
)
def test_a_strike_is_d20_plus_stat_plus_training(faces, damage):
    assert damage_dealt(play(facing(party_of("hedda")), "strike", *faces, 2)) == damage


def test_naturals_decide_whatever_the_guard():
    assert damage_dealt(play(facing(party_of("hedda"), guard=1), "strike", 1, 2)) == 0
    assert damage_dealt(play(facing(party_of("hedda"), guard=40), "strike", 20, 1, 2)) == 13


@pytest.mark.parametrize(("faces", "lost"), [((11, 4), 5), ((10,), 0), ((20, 4), 11)])
def test_an_enemy_strikes_against_guard(faces, lost):
    party = play(facing(party_of("hedda"), strike=3, bonus=1), "end_turn", *faces)
    assert (figures(party).guard.total, figures(party).vitality, party.fight.round) == (14, 22 - lost, 2)


def test_a_hit_deals_at_least_one():
    assert figures(play(facing(party_of("hedda"), strike=30, bonus=-10), "end_turn", 9, 1)).vitality == 21


def test_cover_burdens_a_shot_unless_it_is_keen():
    assert damage_dealt(play(facing(party_of("faelan")), "strike", 10, 1, 2, cover=True)) == 5
    assert damage_dealt(play(facing(party_of("faelan", rules="chapters")), "strike", 10, 2, 2, cover=True)) == 0


def test_darkness_burdens_and_surprise_gives_edge_for_a_round():
    assert "Burden: darkness" in said(play(facing(party_of("hedda"), start={"dark": True}), "strike", 2, 2, 2))
    party = play(facing(party_of("hedda"), start={"surprise": True}), "strike", 2, 2, 2)
    assert "Edge" in said(party)
    assert party.fight.effects == ()


def test_a_strike_can_be_rolled_outside_a_fight():
    party = play(party_of("pim"), "roll_strike", 2, 9, 5, 3, member=1, guard=15, edge=True)
    assert said(party).endswith("9 + 6 = 15 against 15, a hit (Edge: the situation). It deals 12 damage (8 + 4).")
    assert party.fight is None
