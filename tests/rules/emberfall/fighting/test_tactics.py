"""Section 13: members that the game plays."""

import random

import pytest

from rules.emberfall.actions.fights import PlayOn
from rules.emberfall.game import EMBERFALL
from tests.fixtures.emberfall import build_of, damage_dealt, facing, figures, party_of, play, said


def test_a_game_played_member_acts_after_yours_and_can_be_taken_over():
    party = play(facing(party_of("hedda", build_of("faelan", played_by="game"))), "end_turn", 10, 3, 1, 2)
    assert (damage_dealt(party), party.fight.round) == (7, 2)
    party = play(party, "set_player", member=2, played_by="you")
    assert play(party, "end_turn").fight.turn == 2


def test_with_nobody_played_by_you_it_pauses_every_round():
    party = facing(party_of(build_of("faelan", played_by="game")))
    assert damage_dealt(party) == 0
    assert play(party, "play_on", 2, 2).fight.round == 2


def test_it_heals_the_low_by_spell_or_else_by_draught():
    def hurt(healer):
        party = play(party_of(healer, "hedda"), "buy", item="healing-draught")
        return facing(play(party, "take_damage", amount=15, member=2))

    assert figures(play(hurt("tamsin"), "play_on", 5), 2).vitality == 7 + 5 + 4
    assert figures(play(hurt("faelan"), "play_on", 1, 1), 2).vitality == 7 + 4


def test_it_spends_energy_only_when_that_pays():
    assert "casts Glass Lance" in said(play(facing(party_of("isaude")), "play_on", 2, 2))
    assert "casts Fan of Sparks" in said(play(facing(party_of("isaude"), 3), "play_on", 20, 20, 20, 2, 2, 2))
    assert figures(play(facing(party_of("isaude"), vitality=2), "play_on", 2, 2)).energy == 13


@pytest.mark.parametrize("heroes", [("hedda", "pim", "isaude"), ("tamsin", "faelan", "orrik")])
@pytest.mark.parametrize("xp", [0, 600, 1350])
def test_whole_fights_end_and_replay_to_the_same_state(heroes, xp):
    seeded, enemies = random.Random(xp), {"barrow-bones": 3, "cinder-imp": 2, "bridge-troll": 1}
    party = start = play(party_of(*heroes, xp=xp), "start_fight", enemies=enemies)
    changes = []
    while party.fighting:
        change = PlayOn().decide(party, lambda sides: seeded.randint(1, sides))
        changes.append(EMBERFALL.read_change(change.model_dump(mode="json")))
        party = EMBERFALL.apply(party, change)
        assert len(changes) < 100
    assert EMBERFALL.replay(start, enumerate(changes)) == (party, [])
    assert party.fight.outcome == ("won" if party.standing else "lost")
