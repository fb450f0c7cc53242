"""Sections 1 and 3: the roll, Edge and Burden, Talents, and who makes a story test."""

from fractions import Fraction
from itertools import product

import pytest

from rules.emberfall.d20 import Check
from rules.emberfall.definitions import DIFFICULTIES, TALENTS
from rules.emberfall.story_tests import Trial
from tests.fixtures.emberfall import figures, party_of, play, refusal, said


def test_the_five_difficulties():
    assert dict(DIFFICULTIES) == {"Easy": 8, "Standard": 12, "Hard": 16, "Heroic": 20, "Legendary": 24}


def test_each_talent_leans_on_its_stat():
    leaning = {stat: [key for key in TALENTS if TALENTS[key].stat == stat] for stat in figures(party_of("pim")).stats}
    assert leaning == {
        "might": ["athletics", "brawl"],
        "grace": ["stealth", "nimble"],
        "wits": ["survival", "notice", "lore", "mysticism", "healing"],
        "presence": ["persuade", "deceive", "intimidate"],
    }


@pytest.mark.parametrize(
    ("subject", "difficulty", "face", "result"),
    [
        ("athletics", 12, 5, "success"),  # Might 4, trained: 5 + 7 meets 12.
        ("athletics", 12, 4, "failure"),
        ("lore", 12, 11, "success"),  # Wits 1, untrained.
        ("might", 12, 7, "failure"),
        ("lore", 24, 20, "triumph"),
        ("athletics", 8, 1, "mishap"),
    ],
)
def test_a_test_meets_or_beats_and_naturals_decide(subject, difficulty, face, result):
    party = play(party_of("hedda"), "test", face, subject=subject, difficulty=difficulty)
    assert party.last_test.roll.result == result


def test_edge_keeps_the_higher_burden_the_lower_and_both_roll_one_die():
    hedda = party_of("hedda")
    assert play(hedda, "test", 1, 15, subject="lore", edge=True).last_test.roll.natural == 15
    assert play(hedda, "test", 20, 3, subject="lore", burden=True).last_test.roll.natural == 3
    assert "cancel" in said(play(hedda, "test", 9, subject="lore", edge=True, burden=True, dark=True))


@pytest.mark.parametrize("needed", [-3, 2, 11, 20, 25])
def test_odds_agree_with_counting_every_pair_of_dice(needed):
    def counted(keep):
        kept = [keep(pair) for pair in product(range(1, 21), repeat=2)]
        return Fraction(sum(face == 20 or (face != 1 and face >= needed) for face in kept), 400)

    assert Check(3, needed + 3).chance == counted(lambda pair: pair[0])
    assert Check(3, needed + 3, edges=("x", "y")).chance == counted(max)
    assert Check(3, needed + 3, burdens=("x",)).chance == counted(min)


def test_edge_moves_the_chance_of_naturals():
    check = Check(0, 12, edges=("x",))
    assert (check.triumph, check.mishap) == (Fraction(39, 400), Fraction(1, 400))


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
