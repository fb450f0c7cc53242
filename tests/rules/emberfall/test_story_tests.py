"""Sections 1 and 3: Talents, and who makes a story test."""

import pytest

from rules.emberfall.definitions import TALENTS
from rules.emberfall.story_tests import Trial
from tests.fixtures.emberfall import figures, party_of, play, refusal, said


def test_each_talent_leans_on_its_stat():
    leaning = {stat: [key for key in TALENTS if TALENTS[key].stat == stat] for stat in figures(party_of("pim")).stats}
    assert leaning == {
        "might": ["athletics", "brawl"],
        "grace": ["stealth", "nimble"],
        "wits": ["survival", "notice", "lore", "mysticism", "healing"],
        "presence": ["persuade", "deceive", "intimidate"],
    }


def test_the_best_suited_standing_member_rolls_and_the_log_says_who():
    party = party_of("hedda", "pim", "isaude")
    assert said(play(party, "test", 10, subject="lore")).startswith("Isaude Vell, the best suited, tests Lore: 10 + 7")
    party = play(party, "take_damage", amount=99, member=3)
    assert play(party, "test", 10, subject="lore").last_test.member == 2
    assert "no state" in refusal(party, "test", subject="lore", member=3)


@pytest.mark.parametrize(
    ("hero", "trial", "full", "chapters"),
    [
        ("hedda", {"subject": "might", "poison": True}, "edge", "plain"),
        ("hedda", {"subject": "stealth"}, "burden", "burden"),
        ("pim", {"subject": "stealth"}, "plain", "plain"),
        ("tamsin", {"subject": "intimidate"}, "edge", "plain"),
        ("tamsin", {"subject": "persuade", "stranger": True}, "burden", "plain"),
        ("tamsin", {"subject": "persuade"}, "plain", "plain"),
        ("faelan", {"subject": "survival"}, "edge", "plain"),
        ("faelan", {"subject": "survival", "weather": True}, "plain", "plain"),
        ("faelan", {"subject": "notice", "dark": True}, "plain", "burden"),
    ],
)
def test_traits_knacks_and_armour_lean_on_tests(hero, trial, full, chapters):
    leans = [Trial(**trial).check_for(figures(party_of(hero, rules=rules))).lean for rules in ("full", "chapters")]
    assert leans == [full, chapters]


def test_adaptable_rerolls_a_one_once_a_day():
    isaude = party_of("isaude")
    assert "rolled a 1" in refusal(play(isaude, "test", 2, subject="lore"), "reroll", trait="adaptable")
    party = play(play(isaude, "test", 1, subject="lore"), "reroll", 14, trait="adaptable")
    assert party.last_test.roll.result == "success"
    party = play(party, "test", 1, subject="lore")
    assert refusal(party, "reroll", trait="adaptable") == "Adaptable is spent until a full rest."


@pytest.mark.parametrize(("again", "kept"), [(17, 17), (2, 6)])
def test_lucky_keeps_the_better_die(again, kept):
    party = play(play(party_of("pim"), "test", 6, subject="lore"), "reroll", again, trait="lucky")
    assert party.last_test.roll.natural == kept
    assert figures(party).uses_left("lucky") == 0
