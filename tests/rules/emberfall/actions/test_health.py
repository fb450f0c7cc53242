"""Sections 8 and 9: getting hurt, and rest."""

import pytest

from tests.fixtures.emberfall import facing, figures, party_of, play, refusal


def down(*heroes, **switches):
    return play(party_of(*heroes, **switches), "take_damage", amount=99, member=1)


def breathing(party, *faces):
    for face in faces:
        party = play(party, "last_breath", face, member=1)
    return party


@pytest.mark.parametrize(
    ("faces", "status", "holds", "slips"),
    [
        ((10, 9), "dying", 1, 1),
        ((10, 9, 1), "dead", 1, 3),
        ((9, 2, 5), "dead", 0, 3),
        ((10, 9, 19, 12), "stable", 0, 0),
        ((1, 20), "up", 0, 0),
    ],
)
def test_last_breath(faces, status, holds, slips):
    hedda = figures(breathing(down("hedda"), *faces))
    condition = hedda.hero.condition
    assert (condition.status, condition.holds, condition.slips) == (status, holds, slips)
    assert hedda.vitality == (status == "up")


def test_damage_while_down_is_a_slip_even_for_the_stable():
    condition = play(breathing(down("hedda"), 10, 10, 10), "take_damage", amount=30).member(1).condition
    assert (condition.status, condition.slips) == ("dying", 1)


def test_the_stable_wake_in_an_hour_and_the_dying_cannot_rest():
    assert "is dying" in refusal(down("hedda"), "full_rest")
    assert figures(play(breathing(down("hedda"), 10, 10, 10), "wait_an_hour")).vitality == 1


def test_healing_counts_from_zero_and_clears_the_tallies():
    hedda = figures(play(breathing(down("hedda"), 3), "heal", amount=4))
    assert (hedda.vitality, hedda.hero.condition.slips) == (4, 0)


def test_nothing_brings_back_the_dead():
    party = breathing(down("hedda", "pim"), 1, 1)
    assert refusal(party, "heal", amount=5, member=1) == "Hedda Flint is dead."
    assert not play(play(party, "full_rest"), "award", xp=150).member(1).alive


def test_the_written_chapters_have_no_last_breath():
    party = down("hedda", rules="chapters")
    assert "not dying" in refusal(party, "last_breath")
    for _ in range(3):
        party = play(party, "take_damage", amount=5)
    assert party.member(1).down


def test_relentless_holds_at_one_once_a_day():
    party = down("orrik")
    assert figures(party).vitality == 1
    assert play(party, "take_damage", amount=1).member(1).down
    assert down("orrik", rules="chapters").member(1).down


def test_emberborn_take_half_from_fire_only():
    lost = [
        14 - figures(play(party_of("tamsin"), "take_damage", amount=7, harm=harm)).vitality
        for harm in ("fire", "magic")
    ]
    assert lost == [3, 7]


def test_a_draught_restores_2d6_plus_2_and_the_down_need_help():
    party = play(down("hedda", "pim"), "buy", item="healing-draught")
    assert "someone else" in refusal(party, "drink", member=1)
    party = play(party, "drink", 3, 4, member=2, ally=1)
    assert (figures(party).vitality, party.pack) == (9, ())
    assert "holds no Healing Draught" in refusal(party, "drink")


def drained():
    party = party_of("isaude")
    for _ in range(6):
        party = play(party, "cast", spell="glass-lance")
    return play(party, "take_damage", amount=8)


def test_a_breather_gives_1d6_plus_level_and_half_the_maximum_energy_twice_a_day():
    party = play(drained(), "breather", 4)
    assert (figures(party).vitality, figures(party).energy) == (2 + 5, 1 + 6)
    party = play(party, "breather", 6)
    assert (figures(party).vitality, figures(party).energy) == (10, 13)
    assert "Both of today’s breathers" in refusal(party, "breather")
    assert play(party, "full_rest").breathers_left == 2


def test_focus_follows_a_breather_once_a_day():
    assert "follows a breather" in refusal(drained(), "use_knack", knack="focus")
    party = play(play(drained(), "breather", 1), "use_knack", knack="focus")
    assert figures(party).energy == 13
    assert "until a full rest" in refusal(play(party, "breather", 1), "use_knack", knack="focus")


def test_a_tonic_restores_four_energy():
    party = play(play(drained(), "loot", item="ember-tonic"), "drink", item="ember-tonic")
    assert figures(party).energy == 5


def test_a_full_rest_returns_everything_and_starts_a_day():
    party = play(drained(), "full_rest")
    assert (figures(party).vitality, figures(party).energy, party.day) == (10, 13, 2)


def test_rally_recharges_at_a_breather():
    party = play(play(party_of("hedda"), "take_damage", amount=20), "use_knack", 7, knack="rally")
    assert figures(party).vitality == 2 + 7 + 1
    assert refusal(party, "use_knack", knack="rally") == "Rally is spent until a breather."
    assert figures(play(party, "breather", 1)).uses_left("rally") == 1


def test_nobody_rests_in_a_fight():
    assert refusal(facing(party_of("hedda")), "breather") == "Finish the fight before you rest."
