"""The tales that come with the game."""

import random
from collections import Counter
from functools import partial

import pytest

from rules.emberfall.actions.tales import BeginTale, LeaveTale, why_it_waits
from rules.emberfall.creation import READY_MADE
from rules.emberfall.tales.checking import TALES, problems_in, read_tale
from rules.emberfall.tales.format import TaleRecord
from rules.emberfall.tales.offers import offers
from rules.emberfall.tales.playing import play_through
from tests.fixtures.emberfall import MILL, figures, party_of, play


def after_a_chapter(*heroes):
    return party_of(*heroes).but(tales={"earlier": TaleRecord(ending="The End", is_chapter=True)})


def at_the_mill(*heroes, old="", new="", **switches):
    party = party_of(*heroes, **switches)
    return BeginTale(tale="mill").among({"mill": read_tale(MILL.replace(old, new))}, party, None).apply(party)


def keys(party):
    return [offer.key for offer in offers(party)]


@pytest.mark.parametrize("key", TALES)
def test_seeded_plays_reach_every_scene(key):
    assert list(problems_in(TALES[key])) == []
    seeded, unseen, taken = random.Random(1), set(TALES[key].scenes), Counter()

    def least_explored(offered):
        offer = min(offered, key=lambda each: (taken[each.key] - 2 * leads_somewhere_new(each), seeded.random()))
        taken[offer.key] += 1
        return offer

    def leads_somewhere_new(offer):
        return bool(offer.choice and unseen.intersection(offer.choice.leads_to))

    # A frail hero on Brutal finds the scenes after lost fights, and a strong one on Story finds the rest.
    frail = READY_MADE["isaude"].but(spells=(), talents=())
    for hero, difficulty in [(frail, "brutal"), (READY_MADE["orrik"], "story")] * 100:
        party = after_a_chapter(hero.but(played_by="game")).but(difficulty=difficulty)
        unseen -= set(play_through(party, key, partial(seeded.randint, 1), least_explored).tale.place.seen)
        if not unseen:
            break
    assert unseen == set()


def test_a_tale_that_was_won_pays_nothing_when_replayed():
    def won(party, choice):
        hero = party.members[0].but(played_by="game")
        party = play_through(
            party.with_member(hero), "the-widows-bees", lambda sides: sides, lambda offers: offers[choice]
        )
        return LeaveTale().decide(party, None).apply(party)

    first = won(after_a_chapter("hedda"), 0)
    assert (first.xp, first.tales["the-widows-bees"].ending, first.members[0].trained) == (90, "Told", ("healing",))
    again = won(first, -1)
    assert (again.xp, again.gold, again.tales["the-widows-bees"].ending) == (90, first.gold, "Boxed")


def test_side_tales_are_offered_once_a_chapter_has_ended():
    party = at_the_mill("pim")
    left = play(party, "leave_tale")
    ended = play(play(party, "choose", 15, choice="door-1"), "choose", choice="close")
    assert ("ended a chapter" in why_it_waits(left, "side"), why_it_waits(ended, "side")) == (True, "")
    assert play(left, "begin_tale", tale="the-widows-bees").tale.place.scene == "hives"


@pytest.mark.parametrize(("second", "scene"), [(15, "paid"), (3, "rats")])
def test_lucky_rolls_a_failed_test_again_once(second, scene):
    failed = play(at_the_mill("pim"), "choose", 2, choice="door-1")
    assert keys(failed) == ["lucky", "go-on"]
    again = play(failed, "choose", second, choice="lucky")
    assert (again.tale.place.scene, figures(again).uses_left("lucky")) == (scene, 0)
    stood = play(failed, "choose", choice="go-on")
    assert (stood.tale.place.scene, figures(stood).uses_left("lucky")) == ("rats", 1)


def test_adaptable_is_offered_for_a_one_and_no_trait_under_the_chapters_rules():
    fumbled = play(at_the_mill("isaude"), "choose", 1, choice="door-1")
    assert play(fumbled, "choose", 19, choice="adaptable").tale.place.scene == "paid"
    assert play(at_the_mill("isaude"), "choose", 2, choice="door-1").tale.place.scene == "rats"
    assert play(at_the_mill("pim", rules="chapters"), "choose", 2, choice="door-1").tale.place.scene == "rats"


def test_a_breather_is_not_spent_on_a_fresh_party():
    party = at_the_mill("hedda", old='"Pick the lock",', new='"Pick the lock", rest = "breather",')
    assert play(party, "choose", 19, choice="door-1").breathers == 0
    assert play(play(party, "take_damage", amount=5), "choose", 19, 3, choice="door-1").breathers == 1


def test_a_choice_rewards_only_success_and_pays_once():
    rewards = 'gives = { gold = 7, companion = "tamsin" }, merchant = "smith", to = "door", otherwise = "rats"'
    party = at_the_mill("hedda", old='to = "paid", otherwise = "rats"', new=rewards)
    assert play(party, "choose", 2, choice="door-1").gold == party.gold
    once = play(party, "choose", 19, choice="door-1")
    # A recruit brings 25 gold of their own.
    assert (once.gold - party.gold, len(once.members), once.merchant.trade) == (7 + 25, 2, "smith")
    assert play(once, "choose", 19, choice="door-1").gold == once.gold


@pytest.mark.parametrize(
    ("heroes", "wolves"), [(["hedda"], 0), (["hedda", "orrik"], 1), (["hedda", "orrik", "pim"], 3)]
)
def test_reinforcements_follow_the_size_of_the_party(heroes, wolves):
    joining = "reinforcements = [{ grey-wolf = 1 }, { grey-wolf = 2 }], fight ="
    party = at_the_mill(*heroes, old="fight =", new=joining, rules="chapters")
    fight = play(play(party, "choose", 2, choice="door-1"), "choose", choice="rats-1").fight
    # The book's scaling adds one to a group.
    assert sum(foe.enemy.name == "Grey Wolf" for foe in fight.foes) == wolves
