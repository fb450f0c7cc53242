import pytest

from rules.emberwatch.book import Book
from rules.emberwatch.talents.starter import STARTER_TALENTS
from tests.fixtures.cast import decided, do, played, solo_table, state_of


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


def test_the_page_leads_through_every_pick_of_two_levels(web, ann, brin):
    do(ann, brin, type="award_xp", amount=35)
    do(ann, brin, type="raise_skill", skill="primacy")
    client, url = web(ann), f"/characters/{brin.pk}/grow/"
    assert "8 picks to make" in client.get(f"/characters/{brin.pk}/").text
    talents = ("armored", "aquatic", "air-strike", "arcane-echo", "ambush-strike")
    picks = [
        *[("Raise an Instinct", {"type": "pick_instinct", "instinct": "kinship"})] * 2,
        ("Learn a component", {"type": "pick_component", "component": "effect:blast"}),
        *[("Choose a Talent", {"type": "pick_talent", "talent": key}) for key in talents],
    ]
    page = client.get(url)
    for heading, pick in picks:
        assert heading in page.text
        page = client.post(url, pick, follow=True)
    assert "Good buys" in page.text


def test_a_level_is_announced_once_and_an_undo_is_not(campaign, webhook, discord, gail, brin, transactional_db):
    do(gail, brin, type="award_xp", amount=14)
    do(gail, brin, type="award_xp", amount=21)
    correction = do(gail, brin, type="adjust_xp", earned=-5, reason="Miscounted")
    do(gail, brin, type="undo", entry=correction.receipt.entry)
    assert [embed["title"] for embed in discord.embeds()] == ["Brin Underbough reached level 3"]


def test_the_picker_leads_with_talents_for_the_characters_skills(web, gail, campaign, ben, corra):
    do(gail, corra, type="award_xp", amount=15)
    page = web(ben).get(f"{corra.get_absolute_url()}grow/?pick=talents").text
    assert 'id="talents-take-the-blow"' in page
    assert "Suits your skills" in page


def test_one_with_adrenaline_surge_is_shown_where_rage_comes_from(web, gail, campaign, ann, brin):
    url, hint = brin.get_absolute_url(), "Blood Up brings these tokens"
    do(gail, brin, type="grant_talent", talent="adrenaline-surge", reason="So")
    assert hint in web(ann).get(f"{url}talents/").text
    assert "talents-blood-up" in web(ann).get(f"{url}grow/?pick=talents").text
    do(ann, brin, type="pick_talent", talent="blood-up")
    assert hint not in web(ann).get(f"{url}talents/").text
