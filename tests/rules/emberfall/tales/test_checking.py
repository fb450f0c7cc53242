"""The checker of a tale's file."""

import re

import pytest

from rules.emberfall.tales.checking import read_tale
from rules.values import Refused
from tests.fixtures.emberfall import MILL


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('otherwise = "rats"', 'otherwise = "bats"', "Scene “door”, choice 1, names an unknown scene, “bats”."),
        ('otherwise = "rats"', 'otherwise = "paid"', "Scene “rats” is unreachable."),
        ("cellar-rat", "attic-rat", "Scene “rats”, choice 1, names an unknown enemy, “attic-rat”."),
        ('"Go down",', '"Go down", gives = { deed = "x" },', "Scene “rats”, choice 1, names an unknown deed, “x”."),
        ('ending = "No Bread"', "", "Scene “bitten” is a dead end"),
        ('"Go down",', '"Go down", once = true,', "Scene “rats” is a dead end"),
        (', otherwise = "bitten"', "", "must have `otherwise`"),
        ('"nimble"', '"juggling"', "At scenes > door > choices > 1 > test > talent"),
        ("[scenes.rats]", "[scenes.Rats]", "At scenes > Rats: a key is up to 40 of the small letters"),
        ('start = "door"', "start = door", "line 3"),
    ],
)
def test_the_checker_names_each_problem_with_its_place(old, new, problem):
    with pytest.raises(Refused, match=re.escape(problem)):
        read_tale(MILL.replace(old, new))


def test_a_number_too_long_to_print_is_refused_like_any_other_slip():
    with pytest.raises(Refused, match="At kind: this should be"):
        read_tale("kind = 0x" + "f" * 5000)
