from rules.emberwatch.growth.levels import level_at, session_xp, xp_for_level
from tests.fixtures.cast import played, state_of


def test_levels_come_from_earned_xp():
    assert [level_at(xp) for xp in (0, 14, 15, 34, 35, 399, 400, 9000)] == [1, 1, 2, 2, 3, 9, 10, 10]
    assert [level_at(xp, 80) for xp in (399, 479, 480, 560)] == [9, 10, 11, 12]
    assert [xp_for_level(11), xp_for_level(11, 80)] == [None, 480]


def test_session_awards():
    assert [session_xp(hours) for hours in (2, 3, 3.5, 4)] == [9, 11, 13, 13]


def test_level_ten_has_22_talents_and_24_instinct_points():
    brin = played(state_of("brin"), type="award_xp", amount=400)
    assert len(brin.talents) + brin.pending.talents == 22
    assert sum(brin.instincts.values()) + brin.pending.instincts == 24
