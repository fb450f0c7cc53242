"""The tales that come with the game, and the checker."""

import random
import re
from collections import Counter

import pytest

from rules.emberfall.actions.tales import LeaveTale
from rules.emberfall.creation import READY_MADE
from rules.emberfall.tales.checking import TALES, problems_in, read_tale
from rules.emberfall.tales.playing import play_through
from rules.values import Refused
from tests.fixtures.emberfall import MILL, party_of


@pytest.mark.parametrize("key", TALES)
def test_seeded_plays_reach_every_scene(key):
    assert list(problems_in(TALES[key])) == []
    seeded, visits = random.Random(1), Counter()

    for run in range(300):
        hero = READY_MADE[seeded.choice(sorted(READY_MADE))].but(played_by="game")
        party = party_of(hero).but(difficulty=("brutal", "story")[run % 2])
        visits.update(play_through(party, key, lambda sides: seeded.randint(1, sides), seeded.choice).tale.place.seen)
        if len(visits) == len(TALES[key].scenes):
            break
    assert set(visits) == set(TALES[key].scenes)


def test_a_tale_that_was_won_pays_nothing_when_replayed():
    def won(party, choice):
        hero = party.members[0].but(played_by="game")
        party = play_through(
            party.with_member(hero), "the-widows-bees", lambda sides: sides, lambda offers: offers[choice]
        )
        return LeaveTale().decide(party, None).apply(party)

    first = won(party_of("hedda"), 0)
    assert (first.xp, first.tales["the-widows-bees"].ending, first.members[0].trained) == (90, "Told", ("healing",))
    again = won(first, -1)
    assert (again.xp, again.gold, again.tales["the-widows-bees"].ending) == (90, first.gold, "Boxed")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('otherwise = "rats"', 'otherwise = "bats"', "Scene “door”, choice 1, names an unknown scene, “bats”."),
        ('otherwise = "rats"', 'otherwise = "paid"', "Scene “rats” is unreachable."),
        ("cellar-rat", "attic-rat", "Scene “rats”, choice 1, names an unknown enemy, “attic-rat”."),
        ('ending = "No Bread"', "", "Scene “bitten” is a dead end"),
        ('"Go down",', '"Go down", once = true,', "Scene “rats” is a dead end"),
        (', otherwise = "bitten"', "", "must have `otherwise`"),
        ('"nimble"', '"juggling"', "At scenes > door > choices > 1 > test > talent"),
        ('start = "door"', "start = door", "line 3"),
    ],
)
def test_the_checker_names_each_problem_with_its_place(old, new, problem):
    with pytest.raises(Refused, match=re.escape(problem)):
        read_tale(MILL.replace(old, new))
