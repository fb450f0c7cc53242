import pytest

from rules.emberwatch.dice.pools import (
    DIFFICULTIES,
    Attempt,
    Pool,
    Rolled,
    Series,
    net_advantage,
    parse_faces,
    read,
    roll,
    roll_sum,
)


def showing(*faces):
    waiting = iter(faces)
    return lambda sides: next(waiting)


def test_a_six_raises_the_keep_by_one():
    rolled = roll(Pool(dice=6, keep=3), showing(2, 4, 6, 3, 4, 2))
    assert (rolled.kept, rolled.total, rolled.arithmetic) == ((6, 4, 4, 3), 17, "6 + 4 + 4 + 3 = 17")
    assert [die.surged for die in rolled.dice] == [True] + [False] * 5
    assert [die.kept for die in rolled.dice] == [True] * 4 + [False] * 2


@pytest.mark.parametrize(
    ("faces", "options", "total"),
    [
        ((6, 6, 6), {}, 18),
        ((6, 6, 5, 4, 3, 1), {}, 24),
        ((6, 6, 5, 4, 3, 1), {"savage": True}, 28),
        ((6, 4, 4, 3, 2, 2), {"halved": True}, 8),
        ((6, 4, 4, 3, 2, 2), {"halved": True, "savage": True}, 9),
        ((5, 1), {}, 6),
    ],
)
def test_totals_at_keep_three(faces, options, total):
    assert read(Pool(dice=len(faces), keep=3, **options), faces).total == total


def test_plain_sums_never_surge_and_may_be_empty():
    soak = roll_sum(3, showing(6, 1, 2))
    assert (soak.total, soak.surges) == (9, 0)
    assert roll_sum(0, showing()).total == 0


def test_a_roll_survives_being_stored():
    rolled = roll(Pool(dice=2, keep=1, savage=True), showing(6, 3))
    assert Rolled.model_validate_json(rolled.model_dump_json()) == rolled


@pytest.mark.parametrize("typed", ["6 4 4", "6,4,4", " 6, 4,  4 ", "644", "6+4+4", "6\u00a04\t4"])
def test_faces_are_read_however_they_are_typed(typed):
    assert parse_faces(typed) == (6, 4, 4)


@pytest.mark.parametrize(("typed", "named"), [("6 7", "'7'"), ("10", "'0'"), ("six", "'s'"), ("6 -4", "'-'")])
def test_a_face_that_no_die_has_is_named(typed, named):
    assert named in parse_faces(typed).message


def test_typed_faces_must_fit_the_pool():
    assert read(Pool(dice=3, keep=3), [6, 4]).message == "This pool has 3 dice and you gave 2: give one face for each."
    assert read(Pool(dice=1, keep=3), [9]).code == "bad_faces"


@pytest.mark.parametrize(("sources", "net"), [((2, -2), 0), ((6, 4), 6), ((-3, -2), -3), ((6, 2, -3), 5), ((), 0)])
def test_advantage_nets_before_it_is_capped(sources, net):
    assert net_advantage(*sources) == net


def test_the_six_difficulties():
    assert DIFFICULTIES == {"Basic": 12, "Simple": 16, "Standard": 20, "Tough": 24, "Heroic": 28, "Legendary": 32}


def test_meeting_a_difficulty_succeeds_and_the_defender_wins_a_tie():
    five = Rolled(faces=(5,))
    assert [Attempt(rolled=five, difficulty=target).succeeded for target in (5, 6, None)] == [True, False, None]
    assert Attempt(rolled=five, opposing=5, defending=True).succeeded is True
    assert Attempt(rolled=five, opposing=5).succeeded is False


@pytest.mark.parametrize(
    ("length", "faces", "outcome"),
    [(3, (5, 5), "won"), (3, (5, 1, 1), "lost"), (4, (5, 1, 5, 1), "tied"), (4, (5, 5, 1, 5), "won")],
)
def test_an_extended_roll_ends_once_it_is_decided(length, faces, outcome):
    series = Series(length=length)
    for face in faces:
        assert not series.finished
        series = series.then(Attempt(rolled=Rolled(faces=(face,)), difficulty=4))
    assert series.finished
    assert (series.outcome, len(series.attempts)) == (outcome, len(faces))
    assert Series.model_validate_json(series.model_dump_json()) == series
