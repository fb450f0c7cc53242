import pytest

from tests.fixtures.cast import decided, state_of


@pytest.mark.parametrize(
    ("up", "down", "code"),
    [
        ("kinship", "kinship", "same_instinct"),
        ("kinship", "aggression", "instinct_floor"),
        ("curiosity", "kinship", "instinct_cap"),
    ],
)
def test_a_shift_stays_between_0_and_6(up, down, code):
    brin = state_of("brin")
    brin = brin.but(instincts=brin.instincts | {"curiosity": 6})
    assert decided(brin, type="shift_instinct", up=up, down=down).code == code
