"""Mistakes at the table: what warns of them, and what undoing one leaves."""

import html
import io
import re

import pytest
from pypdf import PdfReader

from emberfall.models import SavedParty
from emberfall.printed import party_pdf
from rules.emberfall.hero import Condition
from tests.fixtures.emberfall import acted, build_of, figures, founded, party_of, play
from tests.fixtures.forms import fields_of


def test_undoing_a_heal_lets_a_later_breather_count(ann, dice):
    saved = founded(ann, "hedda")
    acted(saved, "take_damage", amount=15)
    slip = acted(saved, "heal", amount=15).receipt.entry
    dice.queue(4)
    acted(saved, "breather")
    assert figures(acted(saved, "undo", entry=slip).party).vitality == 22 - 15 + 4 + 1


@pytest.mark.parametrize("form", [{"type": "drink", "ally": 1}, {"type": "use_knack", "knack": "rally", "member": 1}])
def test_healing_at_full_vitality_asks_first(web, ann, band, form):
    acted(band, "loot", item="healing-draught")
    page = f"/emberfall/{band.pk}/heroes/1/"
    reply = web(ann).post(page, form)
    assert (reply.status_code, "is at full Vitality" in reply.text, band.ledger.entries.count()) == (422, True, 2)
    web(ann).post(page, form | {"anyway": "yes"})
    assert band.ledger.entries.count() == 3


def test_an_undo_from_a_stale_fight_page_can_be_confirmed(web, ann, band, bands_fight):
    form = {"type": "undo", "entry": acted(band, "defend").receipt.entry}
    acted(band, "defend")
    page = f"/emberfall/{band.pk}/fight/"
    reply = web(ann).post(page, form)
    assert (reply.status_code, "Do it anyway" in reply.text) == (422, True)
    web(ann).post(page, form | {"anyway": "yes"})
    assert SavedParty.objects.get().read().fight.turn == 1


@pytest.mark.parametrize("move", ["defend", "play_on", "end_turn"])
def test_any_move_is_answered_with_the_next_turn(web, ann, band, bands_fight, move):
    reply = web(ann).post(
        f"/emberfall/{band.pk}/fight/", {"type": move}, headers={"HX-Request": "true", "HX-Target": "main"}
    )
    assert (reply.status_code, "Pim Underbough’s turn" in reply.text) == (200, True)


def test_a_ready_made_hero_keeps_the_house_rules_and_the_partys_name(web, ann):
    page = web(ann).get("/emberfall/new/", {"switches.starting_gold": 90, "party_name": "The Late Watch"})
    link = html.unescape(re.search(r'href="(\?ready=hedda[^"]*)"', page.text)[1])
    form = fields_of(web(ann).get(f"/emberfall/new/{link}"), "#builder")
    web(ann).post("/emberfall/new/", form | {"finish": "1"})
    party = SavedParty.objects.get().read()
    assert (party.name, party.gold, party.members[0].name) == ("The Late Watch", 90, "Hedda Flint")


def test_a_recruit_takes_the_place_of_the_dead():
    party = party_of("hedda", "pim", "isaude")
    party = party.with_member(party.member(2).but(condition=Condition(status="dead")))
    assert [hero.id for hero in play(party, "recruit", hero=build_of("orrik")).members] == [1, 3, 4]


@pytest.mark.parametrize("hero", ["isaude", "faelan"])
def test_there_is_a_starter_spell_for_every_pick(hero):
    for level in range(1, 11):
        caster = figures(party_of(hero, xp=150 * (level - 1)))
        assert caster.party.level == level
        assert len(caster.spells_in_reach) - len(caster.spells) >= caster.spell_picks


def test_notes_never_take_a_page_of_their_own(ann):
    saved = acted(founded(ann, "tamsin"), "award", xp=10_000).saved
    oracle, shared = (page.extract_text() for page in PdfReader(io.BytesIO(party_pdf(saved, "letter").content)).pages)
    assert ("Second Sunrise" in oracle, "deeds" in shared.lower()) == (True, True)
