"""Forecasts, prepared encounters, pages of notes and loot, as a GM uses them."""

import pytest

from compendium.reading import Options
from encounters import importing
from encounters.loading import LoadedFight
from party import notes, stash
from rules.values import Refused
from tests.fixtures.cast import do, sheet


def test_a_prepared_encounter_is_forecast_started_and_looted(client, gail, campaign, ambush):
    client.force_login(gail)
    page = f"/campaigns/{campaign.pk}/prep/{ambush.pk}/"
    client.post(page, {"creature": "gutter-rat", "level": "1"})
    client.post(page, {"asset": "", "gear": "Sword"})
    assert "the party wins" in client.get(page).text
    client.post(page, {"start": "yes"})
    enemies = LoadedFight(campaign.members.get(is_gm=True)).encounter.enemies
    assert [len(enemies), enemies[-1].name] == [3, "Gutter Rat"]
    assert "the party wins" in client.get(f"/campaigns/{campaign.pk}/prep/").text
    client.post(page + "loot/")
    client.post(page + "loot/")
    assert [(each.name, each.kind) for each in campaign.stash.all()] == [("A barrow ring", "asset"), ("Sword", "gear")]


def test_a_shield_that_passes_through_the_stash_keeps_its_spent_boxes(ben, campaign, corra):
    do(ben, corra, type="take_damage", amount=5, boxes=3, soak_roll=9)
    shield = next(each for each in sheet(corra).character.items if each.item.kind == "shield")
    stash.deposit_gear(ben, corra.pk, shield.id)
    assert shield.name not in [each.name for each in sheet(corra).character.items]
    stash.withdraw(ben, campaign.pk, campaign.stash.get().pk, corra.pk)
    assert list(sheet(corra).character.wounds.handed_spent.values()) == [3]


def test_a_page_of_notes_is_private_until_it_is_revealed(client, ann, gail, campaign, note_page):
    client.force_login(ann)
    handouts = f"/campaigns/{campaign.pk}/handouts/"
    assert "miller" not in client.get(handouts).text
    notes.write(gail, campaign.pk, notes.PageEdit(revealed=True), note_page.pk)
    assert "He rings the bell himself." in client.get(handouts).text
    with pytest.raises(Refused, match="changed elsewhere"):
        notes.write(gail, campaign.pk, notes.PageEdit(text="Stale", revision=0), note_page.pk)


def test_stat_blocks_travel_in_a_pack(client, gail, campaign, saved_wight):
    client.force_login(gail)
    pack, block = client.get(f"/campaigns/{campaign.pk}/bestiary/pack/").getvalue(), saved_wight.block
    saved_wight.delete()
    importing.import_blocks(gail, campaign.pk, pack, "pack", Options())
    assert campaign.stat_blocks.get().block == block
