"""A ledger takes a new state only if it reads back, and then gives what a fresh reading would."""

import pytest
from pydantic import ValidationError

from rules.emberwatch.character import Character


def test_a_state_that_would_not_read_back_is_not_taken(brin):
    ledger = brin.ledger
    stored, state = ledger.state, ledger.read(Character)
    for broken in (state.but(name=""), state.but(wounds=state.wounds.but(damage=-1))):
        with pytest.raises(ValidationError):
            ledger.advance(broken)
    assert (ledger.state, ledger.read(Character)) == (stored, state)


def test_only_the_parts_that_changed_are_read_again(brin):
    ledger = brin.ledger
    before = ledger.read(Character)
    after = ledger.advance(before.but(name=" Bryn "))
    assert after.name == "Bryn"
    assert after.talents is before.talents
    assert after == Character.model_validate_json(ledger.state)
    assert ledger.read(Character) is after
