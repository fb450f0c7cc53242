from rules.emberwatch.combat.reference import REFERENCE


def test_the_reference_has_the_books_figures():
    assert [row.difficulty for row in REFERENCE.costs] == [12, 16, 20, 24, 28, 32, 36, 40]
    assert [row.low for row in REFERENCE.thresholds] == [1, 10, 20, 30, 40, 50]
    assert [band.reach for band in REFERENCE.ranges[2:6]] == ["Up to 30 ft", "31–60 ft", "61–120 ft", "121–200 ft"]
    assert list(REFERENCE.object_resistance["Strong"].values()) == [(16, 21), (20, 25), (24, 29), (28, 33)]
    assert list(REFERENCE.cover.values()) == [1, 2, 3, 4]
