"""Sections 6 and 13: turns, and how a fight ends. The last die of most turns is the enemy's miss."""

from tests.fixtures.emberfall import facing, figures, party_of, play, refusal, said


def test_a_turn_is_one_action_and_one_quick_action_in_either_order():
    party = play(facing(party_of("hedda")), "strike", 2, hold=True)
    assert "used this turn’s action" in refusal(party, "strike")
    assert play(party, "use_knack", 5, 2, knack="rally").fight.round == 2
    party = play(facing(party_of("pim")), "use_knack", knack="disengage")
    assert "quick action" in refusal(party, "use_knack", knack="hide")
    assert "Burden: disengaged" in said(play(party, "strike", 2, 2, 2))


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
