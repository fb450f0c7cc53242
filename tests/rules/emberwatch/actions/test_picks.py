import pytest

from rules.emberwatch.book import Book
from rules.emberwatch.talents.starter import STARTER_TALENTS
from tests.fixtures.cast import decided, played, solo_table, state_of


@pytest.mark.parametrize(("earned", "talents", "points"), [(14, 1, 0), (15, 3, 1), (70, 7, 3), (1000, 19, 9)])
def test_each_level_crossed_queues_two_talents_and_a_point(earned, talents, points):
    # Brin left one of the four starting Talents unchosen.
    assert played(state_of("brin"), type="award_xp", amount=earned).pending == (talents, points, 0)


def test_a_magic_rank_gives_a_component_and_the_martial_skill_magical_does_not():
    brin = state_of("brin", xp_unspent=50)
    assert played(brin, type="raise_skill", skill="magical").pending.components == 0
    brin = played(brin, type="raise_skill", skill="primacy")
    assert decided(brin, type="pick_component", component="range:far").code == "range_order"
    assert decided(brin, type="pick_component", component="effect:heal").code == "component_known"
    brin = played(brin, type="pick_component", component="range:near")
    assert (brin.components[-1], brin.xp_unspent) == ("range:near", 47)
    assert decided(brin, type="pick_component", component="range:far").code == "no_pick"


def test_an_instinct_point_stops_at_six():
    brin = state_of("brin", xp_earned=70)
    for _ in range(2):
        brin = played(brin, type="pick_instinct", instinct="curiosity")
    assert decided(brin, type="pick_instinct", instinct="curiosity").message == "Curiosity cannot go past 6."
    brin = played(brin, type="pick_instinct", instinct="aggression")
    assert sum(brin.instincts.values()) == 18
    assert decided(brin, type="pick_instinct", instinct="aggression").code == "no_pick"


def test_no_point_is_pending_when_every_instinct_is_full():
    brin = state_of("brin", xp_earned=70)
    assert brin.but(instincts=dict.fromkeys(brin.instincts, 6)).pending.instincts == 0


@pytest.mark.parametrize(
    ("pick", "code"),
    [
        ({"talent": "armored"}, "talent_repeated"),
        ({"talent": "nonesuch"}, "unknown_talent"),
        ({"talent": "adaptive-defense"}, "talent_choice"),
        ({"talent": "adaptive-defense", "choice": "physical"}, "talent_choice"),
        ({"talent": "aquatic", "choice": "fire"}, "talent_choice"),
        ({"talent": "true-flight"}, "talent_requires"),
    ],
)
def test_a_talent_that_cannot_be_taken(pick, code):
    table = solo_table(book=Book(talents={**Book().talents, **STARTER_TALENTS}))
    assert decided(state_of("corra"), table, type="pick_talent", **pick).code == code


def test_a_talent_may_repeat_only_if_it_says_so_and_needs_a_pick():
    corra = state_of("corra")
    for _ in range(2):
        corra = played(corra, type="pick_talent", talent="arcane-shaping")
    assert decided(corra, type="pick_talent", talent="aquatic").code == "no_pick"
    assert decided(corra.but(xp_earned=15), type="pick_talent", talent="arcane-shaping").code == "talent_repeated"
