"""Sections 13 and 15: who is in the party, and by which rules they play."""

import pytest

from rules.emberfall.game import EMBERFALL
from rules.emberfall.gear import GEAR
from tests.fixtures.emberfall import build_of, facing, figures, party_of, play, refusal


def test_a_recruit_joins_at_the_leaders_level_up_to_three():
    party = play(party_of("pim", "isaude", xp=150), "recruit", hero=build_of("hedda"))
    assert figures(party, 3).vitality == 32
    assert refusal(party, "recruit", hero=build_of("orrik")) == "A party has at most 3 members."
    party = play(play(party, "lead", member=3), "dismiss", member=1)
    assert [hero.id for hero in party.members] == [3, 2]
    assert "one member at least" in refusal(party_of("pim"), "dismiss", member=1)


def test_difficulty_counts_only_from_the_next_fight():
    fighting = facing(party_of("hedda"))
    party = play(fighting, "set_difficulty", difficulty="brutal")
    assert party.fight == fighting.fight
    assert play(play(party, "run"), "start_fight", enemies={"fen-adder": 1}).fight.foes[0].vitality == 27


def decided(party, action, **fields):
    return EMBERFALL.read_action({"type": action, **fields}).decide(party, None)


def test_a_recruit_rests_on_the_level_that_their_spells_need():
    seasoned = party_of("hedda", xp=450)
    joined = decided(seasoned, "recruit", hero=build_of("isaude", spells=["kiln-breath"]))
    assert (joined.stands(seasoned), joined.stands(seasoned.but(xp=0))) == (True, False)


@pytest.mark.parametrize(
    "forged",
    [
        {"stats": {"might": 3, "grace": 3, "wits": 3, "presence": 3}},
        {"skills": ["dawn-hymn"]},
        {"condition": {"status": "dead"}},
        {"weapon": GEAR["knife"].but(kind="armor")},
    ],
)
def test_a_file_cannot_recruit_a_hero_whom_the_builder_would_not_make(forged):
    party = party_of("hedda")
    joined = decided(party, "recruit", hero=build_of("pim")).model_dump()
    assert not EMBERFALL.read_change(joined | {"hero": joined["hero"] | forged}).stands(party)


def test_dying_rests_on_the_full_rules():
    felled = decided(party_of("hedda"), "take_damage", amount=99)
    assert (felled.stands(party_of("hedda")), felled.stands(party_of("hedda", rules="chapters"))) == (True, False)
