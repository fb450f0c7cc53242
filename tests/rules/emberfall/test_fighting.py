"""Section 6, the Knacks of section 5 and the fights of section 13. The last die of most turns is the enemy's miss."""

import pytest

from tests.fixtures.emberfall import build_of, damage_dealt, facing, figures, party_of, play, refusal, said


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


def test_defending_gives_attackers_burden_for_a_round():
    party = play(facing(party_of("hedda"), strike=3), "defend", 20, 2)
    assert (figures(party).vitality, party.fight.effects) == (22, ())


def test_a_turn_is_one_action_and_one_quick_action_in_either_order():
    party = play(facing(party_of("hedda")), "strike", 2, hold=True)
    assert "used this turn’s action" in refusal(party, "strike")
    assert play(party, "use_knack", 5, 2, knack="rally").fight.round == 2
    party = play(facing(party_of("pim")), "use_knack", knack="disengage")
    assert "quick action" in refusal(party, "use_knack", knack="hide")
    assert "Burden: disengaged" in said(play(party, "strike", 2, 2, 2))


def test_surge_strikes_twice_from_level_two_but_not_with_a_crossbow():
    assert refusal(facing(party_of("hedda")), "strike", surge=True) == "Surge comes at level 2."
    party = play(facing(party_of("hedda", xp=150)), "strike", 10, 1, 10, 2, 2, surge=True)
    assert damage_dealt(party) == 6 + 7
    assert "until a breather" in refusal(party, "strike", surge=True)
    archer = party_of(build_of("hedda", weapon="crossbow", shield=None), xp=150)
    assert "cannot Surge" in refusal(facing(archer), "strike", surge=True)


def test_surge_moves_on_when_the_first_foe_falls():
    party = play(facing(party_of("hedda", xp=150), 2, vitality=3), "strike", 10, 1, 10, 1, surge=True, target=2)
    assert party.fight.outcome == "won"


def test_ambush_adds_a_die_that_a_triumph_does_not_double():
    pim = facing(party_of("pim"))
    assert damage_dealt(play(pim, "strike", 20, 1, 2, 3, 2, edge=True)) == 2 + 3 + 4 + 6
    assert damage_dealt(play(pim, "strike", 10, 2, 3, 2, distracted=True)) == 9
    assert damage_dealt(play(pim, "strike", 10, 2, 2, edge=True, burden=True)) == 6
    assert damage_dealt(play(facing(party_of("pim", rules="chapters")), "strike", 10, 2, 2, distracted=True)) == 6


def test_hiding_earns_edge_for_one_strike_but_not_in_the_chapters():
    party = play(play(facing(party_of("pim")), "use_knack", 5, knack="hide"), "strike", 1, 10, 2, 3, 2)
    assert (damage_dealt(party), party.fight.effects) == (9, ())
    assert "to the story" in refusal(facing(party_of("pim", rules="chapters")), "use_knack", knack="hide")


def test_lucky_is_spent_only_on_a_die_that_it_was_meant_for():
    pim = facing(party_of("pim"))
    assert figures(play(pim, "strike", 10, 1, 2, lucky="d20")).uses_left("lucky") == 1
    assert damage_dealt(play(pim, "strike", 2, 15, 1, 2, lucky="d20")) == 5
    party = play(pim, "strike", 10, 1, 6, 2, lucky="amount")
    assert (damage_dealt(party), figures(party).uses_left("lucky")) == (10, 0)


def test_fury_lasts_the_fight():
    party = play(facing(party_of("orrik"), strike=30), "use_knack", knack="fury")
    party = play(party, "strike", 10, 6, 10, 5)
    assert (damage_dealt(party), figures(party).vitality) == (6 + 4 + 2, 24 - 2)
    assert "Edge: Fury" in said(play(party, "test", 3, 4, subject="brawl"))
    assert figures(play(party, "take_damage", amount=6, harm="fire")).vitality == 16
    assert figures(play(party, "run")).damage == "1d12 + 4"


def test_fury_is_twice_a_day_and_three_times_from_level_six():
    assert [figures(party_of("orrik", xp=xp)).uses_left("fury") for xp in (749, 750)] == [2, 3]


def test_cover_burdens_a_shot_unless_it_is_keen():
    assert damage_dealt(play(facing(party_of("faelan")), "strike", 10, 1, 2, cover=True)) == 5
    assert damage_dealt(play(facing(party_of("faelan", rules="chapters")), "strike", 10, 2, 2, cover=True)) == 0


def test_darkness_burdens_and_surprise_gives_edge_for_a_round():
    assert "Burden: darkness" in said(play(facing(party_of("hedda"), start={"dark": True}), "strike", 2, 2, 2))
    party = play(facing(party_of("hedda"), start={"surprise": True}), "strike", 2, 2, 2)
    assert "Edge" in said(party)
    assert party.fight.effects == ()


def test_repel_the_dead_routs_the_undead_that_fail_to_resist():
    tamsin = party_of("tamsin", xp=150)
    assert "None of these" in refusal(facing(tamsin), "use_knack", knack="repel-the-dead")
    party = play(facing(tamsin, 2, kind="Undead, Choir"), "use_knack", 15, 16, 2, knack="repel-the-dead")
    assert [foe.fled for foe in party.fight.foes] == [True, False]


def test_running_needs_somewhere_to_run_and_earns_nothing():
    assert refusal(facing(party_of("hedda"), start={"escape": False}), "run") == "There is nowhere to run to."
    party = play(facing(party_of("hedda")), "run")
    assert (party.fight.outcome, party.xp, party.gold) == ("fled", 0, 25)


def test_members_act_in_turn_and_then_each_enemy_picks_a_standing_one():
    party = play(facing(party_of("hedda", "pim", "isaude"), strike=30), "end_turn")
    assert refusal(party, "strike", member=1) == "It is Pim Underbough’s turn."
    party = play(play(party, "end_turn"), "end_turn", 5, 10, 1)
    assert [figures(party, member).vitality for member in (1, 2, 3)] == [22, 12, 10 - 3]


def test_a_win_pays_and_the_fallen_come_round_at_one():
    party = play(facing(party_of("hedda", "pim"), vitality=1), "take_damage", amount=99, member=2)
    party = play(party, "strike", 10, 1)
    assert (party.fight.outcome, party.xp, party.gold, figures(party, 2).vitality) == ("won", 40, 57, 1)


def test_the_dying_roll_on_their_turn_unless_in_the_chapters():
    def felled(rules):
        return play(facing(party_of("hedda", "pim", rules=rules)), "take_damage", amount=99, member=1)

    assert play(felled("full"), "last_breath", 4).fight.turn == 2
    assert felled("chapters").fight.turn == 2


def test_the_fight_is_lost_when_all_are_down():
    party = play(facing(party_of("hedda"), strike=30, bonus=50), "end_turn", 10, 1)
    assert (party.fight.outcome, party.xp, party.member(1).condition.status) == ("lost", 0, "dying")


def test_a_strike_can_be_rolled_outside_a_fight():
    party = play(party_of("pim"), "roll_strike", 2, 9, 5, 3, member=1, guard=15, edge=True)
    assert said(party).endswith("9 + 6 = 15 against 15, a hit (Edge: the situation). It deals 12 damage (8 + 4).")
    assert party.fight is None
