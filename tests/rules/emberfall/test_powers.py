"""Section 10, and spells that a party writes."""

import pytest
from pydantic import ValidationError

from rules.emberfall.powers import Part
from tests.fixtures.emberfall import build_of, damage_dealt, facing, figures, party_of, play, refusal

ZAP = {"name": "Zap", "tier": "lesser", "casters": ["oracle"], "parts": [{"kind": "strike", "dice": 2, "die": 4}]}


@pytest.mark.parametrize(
    ("hero", "levels"),
    [("isaude", [1, 1, 4, 7]), ("tamsin", [1, 1, 4, 7]), ("faelan", [2, 2, 5, 8])],
)
def test_each_caster_reaches_a_starter_spell_of_each_tier_at_its_level(hero, levels):
    first = {}
    for level in range(1, 11):
        for spell in figures(party_of(hero, xp=150 * (level - 1))).spells_in_reach.values():
            first.setdefault((spell.tier, spell.energy), level)
    assert first == dict(zip([("trick", 0), ("lesser", 2), ("greater", 4), ("mighty", 6)], levels, strict=True))


def test_a_hunter_has_no_energy_until_level_two():
    assert [figures(party_of("faelan", xp=xp)).energy for xp in (0, 150)] == [0, 2 + 2 * 2 + 2]


def test_a_spell_strike_is_d20_plus_stat_plus_two():
    isaude = facing(party_of("isaude"))
    hit = play(isaude, "cast", 4, 3, 5, 2, spell="glass-lance")
    assert (damage_dealt(hit), figures(hit).energy) == (3 + 5 + 4, 11)
    assert damage_dealt(play(isaude, "cast", 3, 2, spell="glass-lance")) == 0


def test_each_foe_resists_against_spell_difficulty():
    party = play(facing(party_of("isaude"), 2, resist=1), "cast", 13, 12, 3, 3, 2, 2, spell="fan-of-sparks")
    assert [damage_dealt(party, foe) for foe in (1, 2)] == [0, 6]


def test_burden_lands_only_on_a_foe_that_failed_to_resist():
    isaude = facing(party_of(build_of("isaude", spells=["dazzle"])))
    assert play(isaude, "cast", 14, 2, spell="dazzle").fight.effects == ()
    assert figures(play(isaude, "cast", 13, 20, 2, spell="dazzle")).vitality == 10


def test_a_guard_spell_runs_out():
    party = play(facing(party_of("isaude")), "cast", 2, spell="smoke-mantle")
    assert figures(party).guard.total == 14
    assert figures(play(play(party, "end_turn", 2), "end_turn", 2)).guard.total == 10


def test_edge_goes_to_the_chosen_ally():
    party = play(facing(party_of("tamsin", "hedda")), "cast", spell="kind-omen", ally=2)
    assert damage_dealt(play(party, "strike", 1, 10, 1, 1, 2)) == 5


def test_energy_tier_and_knowledge_are_enforced():
    party = party_of("isaude")
    assert refusal(party, "cast", spell="kiln-breath") == "Spellbinders reach Greater spells at level 4."
    assert "has not learned Dazzle" in refusal(party, "cast", spell="dazzle")
    for _ in range(6):
        party = play(party, "cast", spell="glass-lance")
    assert refusal(party, "cast", spell="glass-lance") == "Glass Lance costs 2 Energy and Isaude Vell has 1."


def test_a_spellbinder_learns_a_spell_a_level():
    party = party_of("isaude")
    assert "no room" in refusal(party, "learn_spell", member=1, spell="dazzle")
    assert "dazzle" in figures(play(party.but(xp=150), "learn_spell", member=1, spell="dazzle")).spells
    assert figures(play(party, "forget_spell", member=1, spell="cinder-dart")).spell_picks == 1


def test_an_oracle_knows_a_written_spell_at_once_and_follows_its_edits():
    party = play(party_of("tamsin"), "write_spell", spell=ZAP)
    (key,) = party.own_spells
    assert damage_dealt(play(facing(party), "cast", 10, 4, 4, 2, spell=key)) == 8
    assert "has, or first had, the name" in refusal(party, "write_spell", spell=ZAP | {"name": "ZAP"})
    assert key not in figures(play(party, "write_spell", spell=ZAP | {"key": key, "tier": "mighty"})).spells
    assert play(party, "erase", shelf="spells", key=key).own_spells == {}


@pytest.mark.parametrize("part", [{"kind": "heal"}, {"kind": "guard"}, {"kind": "strike", "dice": 1, "die": 7}])
def test_a_part_must_do_something_with_real_dice(part):
    with pytest.raises(ValidationError):
        Part(**part)
