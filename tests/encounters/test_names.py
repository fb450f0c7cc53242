"""Names cut short for a chip."""

import pytest

from encounters.names import first_word, last_word


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [("Bog wight 2", "Bog", "wight 2"), ("The Herald", "The Herald", "Herald"), ("\x1c", "\x1c", "\x1c")],
)
def test_any_name_that_can_be_stored_has_a_short_form(name, first, last):
    assert (first_word(name), last_word(name)) == (first, last)
