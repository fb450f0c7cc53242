"""Section 6 and the Knacks of section 5. The last die of most turns is the enemy's miss."""

from tests.fixtures.emberfall import build_of, damage_dealt, facing, figures, party_of, play, refusal, said


def test_defending_gives_attackers_burden_for_a_round():
    party = play(facing(party_of("hedda"), strike=3), "defend", 20, 2)
    assert (figures(party).vitality, party.fight.effects) == (22, ())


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


def test_repel_the_dead_routs_the_undead_that_fail_to_resist():
    tamsin = party_of("tamsin", xp=150)
    assert "None of these" in refusal(facing(tamsin), "use_knack", knack="repel-the-dead")
    party = play(facing(tamsin, 2, kind="Undead, Choir"), "use_knack", 15, 16, 2, knack="repel-the-dead")
    assert [foe.fled for foe in party.fight.foes] == [True, False]


def test_running_needs_somewhere_to_run_and_earns_nothing():
    assert refusal(facing(party_of("hedda"), start={"escape": False}), "run") == "There is nowhere to run to."
    party = play(facing(party_of("hedda")), "run")
    assert (party.fight.outcome, party.xp, party.gold) == ("fled", 0, 25)
