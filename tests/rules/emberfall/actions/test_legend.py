"""Section 14: skills, legendary gear, Talent training and deeds."""

from tests.fixtures.emberfall import damage_dealt, facing, figures, party_of, play, refusal


def taught(skill):
    return play(party_of("hedda", "pim"), "teach_skill", member=1, skill=skill)


def wielding(party, **powers):
    party = play(party, "find_legendary", name="Dawnedge", base="long-blade", **powers)
    return play(party, "equip", member=1, item=party.pack[0].item.key)


def test_a_skill_belongs_to_one_member():
    party = taught("dawn-hymn")
    assert "Hedda Flint has Dawn Hymn" in refusal(party, "teach_skill", member=2, skill="dawn-hymn")
    assert "Nobody has taught" in refusal(facing(party), "use_skill", skill="hunters-mark")


def test_oath_of_the_wall_draws_every_blow_and_halves_it_once_a_breather():
    party = play(facing(taught("oath-of-the-wall"), strike=30), "use_skill", skill="oath-of-the-wall")
    party = play(party, "end_turn", 10, 6)
    assert (figures(party).vitality, figures(party, 2).vitality) == (22 - 3, 12)
    assert "until a breather" in refusal(party, "use_skill", skill="oath-of-the-wall")
    assert figures(play(play(party, "run"), "breather", 1, 1)).uses_left("oath-of-the-wall") == 1


def test_dawn_hymn_raises_the_fallen_once_a_full_rest():
    party = facing(play(taught("dawn-hymn"), "take_damage", amount=99, member=2))
    party = play(party, "use_skill", 1, 1, 2, 3, skill="dawn-hymn")
    assert figures(party, 2).vitality == 2 + 3 + 4
    assert figures(play(play(party, "run"), "breather", 1, 1)).uses_left("dawn-hymn") == 0


def test_hunters_mark_sets_the_party_on_one_foe():
    party = play(facing(taught("hunters-mark"), 2), "use_skill", skill="hunters-mark", target=3)
    party = play(party, "strike", 1, 10, 1, 1, *(1, 2) * 3)
    assert damage_dealt(party, 3) == 1 + 1 + 4


def test_legendary_gear_has_a_bonus_and_a_bane():
    party = wielding(party_of("hedda"), bonus=1, bane=3, bane_of="choir")
    assert damage_dealt(play(facing(party, kind="The Choir"), "strike", 3, 1, 2)) == 1 + 4 + 1 + 3
    assert damage_dealt(play(facing(party, kind="choirboy"), "strike", 3, 1, 2)) == 1 + 4 + 1


def test_legendary_gear_gives_vitality_for_a_kill_and_guard_while_an_ally_is_down():
    party = wielding(party_of("hedda", "pim"), vitality_on_kill=3, guard_while_ally_down=2)
    hurt = play(party, "take_damage", amount=12)
    assert (figures(party).guard.total, figures(hurt).guard.total) == (14, 16)
    assert figures(play(facing(hurt, vitality=1), "strike", 10, 1)).vitality == 13


def test_legendary_gear_is_one_of_a_kind_never_sold_and_stays_with_the_party():
    party = wielding(party_of("hedda", "pim"))
    assert "one of a kind" in refusal(party, "find_legendary", name="dawnedge", base="knife")
    party = play(party, "dismiss", member=1)
    assert "No merchant" in refusal(party, "sell", item=party.legendary_gear[0].key)


def test_training_teaches_a_talent_that_was_lacking():
    party = play(party_of("hedda"), "train_talent", member=1, talent="lore")
    assert figures(party).talent_bonus("lore") == 1 + 3
    assert "already" in refusal(party, "train_talent", member=1, talent="brawl")


def test_a_deed_is_earned_once():
    party = play(party_of("hedda"), "write_deed", name="Ring the bell", title="Bellringer", hidden=True)
    (key,) = party.deeds
    party = play(party, "earn_deed", deed=key)
    assert not party.deeds[key].secret
    assert "earned already" in refusal(party, "earn_deed", deed=key)
    assert play(party, "remove_deed", deed=key).deeds == {}
