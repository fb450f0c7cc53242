"""Forecasts, prepared encounters, pages of notes and loot, as a GM uses them."""

import json
from functools import partial

import pytest
from django.urls import reverse

from common import limits
from compendium.kinds import TALENT
from compendium.library import own_entries
from compendium.reading import Options
from encounters import forecasting, importing, preparing
from encounters.loading import LoadedFight
from encounters.writing import give_order
from rules.emberwatch.combat.engine import ORDERS
from rules.values import Refused
from tests.factories import CampaignFactory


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


def test_stat_blocks_travel_in_a_pack(client, gail, campaign, saved_wight):
    client.force_login(gail)
    pack, block = client.get(f"/campaigns/{campaign.pk}/bestiary/pack/").getvalue(), saved_wight.block
    saved_wight.delete()
    importing.import_blocks(gail, campaign.pk, pack, "pack", Options())
    assert campaign.stat_blocks.get().block == block


@pytest.mark.parametrize(("fought", "full", "stashed"), [(True, False, 1), (False, False, 0), (True, True, 0)])
def test_loot_is_stashed_when_its_fight_ends(client, gail, campaign, brin, corra, ambush, fought, full, stashed):
    def order(kind, **fields):
        return give_order(gail, campaign.pk, ORDERS[kind](**fields)).message

    def fight():
        order("call_initiative", preset="ambushed")
        for character in (brin, corra):
            order("set_initiative", character=character.pk, total=999)
        order("begin")

    if full:
        campaign.stash.bulk_create(campaign.stash.model(campaign=campaign) for _ in range(limits.STASH.most))
    client.force_login(gail)
    client.post(f"/campaigns/{campaign.pk}/prep/{ambush.pk}/", {"start": "yes"})
    if fought:
        fight()
    message = order("end_encounter")
    assert ("is in the stash" in message, "no room" in message) == (bool(stashed), full)
    # A later fight owes nothing to this encounter.
    order("add_enemy", block=ambush.plan.enemies[0].block)
    fight()
    assert order("end_encounter") == "The fight is over."
    assert campaign.stash.filter(name="A barrow ring").count() == stashed
    assert len(campaign.prepared.get().plan.loot) == 1 - stashed


def test_ending_the_fight_for_the_party_says_where_the_loot_went(web, gail, campaign, brin, corra, ambush):
    preparing.start(gail, campaign.pk, ambush.pk)
    give_order(gail, campaign.pk, ORDERS["call_initiative"](preset="ambushed"))
    give_order(gail, campaign.pk, ORDERS["begin"]())
    reply = web(gail).post(reverse("party:moment", args=[campaign.pk]), {"moment": "fight_end"}, follow=True)
    assert f"The loot of {ambush.plan.name} is in the stash." in reply.text


def test_a_pack_of_talents_and_stat_blocks_is_one_import_and_one_undo(api, gail, campaign, saved_wight):
    pack = api(gail).get(f"/campaigns/{campaign.pk}/stat-block-pack").json()
    pack["talents"] = [{"key": "bell-ringer", "name": "Bell Ringer"}]
    saved_wight.delete()
    done = importing.import_blocks(gail, campaign.pk, json.dumps(pack).encode(), "pack", Options())
    assert (campaign.stat_blocks.count(), list(own_entries(gail, TALENT))) == (1, ["bell-ringer"])
    assert importing.undo_import(gail, campaign.pk, done.undo, done.library.undo).removed == 2
    assert (campaign.stat_blocks.count(), list(own_entries(gail, TALENT))) == (0, [])


def test_a_pack_that_the_library_refuses_saves_no_stat_block(settings, api, gail, campaign, saved_wight):
    pack = api(gail).get(f"/campaigns/{campaign.pk}/stat-block-pack").json()
    pack["talents"] = [{"key": "bell-ringer", "name": "Bell Ringer"}]
    saved_wight.delete()
    settings.LIMITS = {"library": 0}
    reply = api(gail).post(f"/campaigns/{campaign.pk}/stat-block-imports?format=pack", json.dumps(pack).encode())
    assert (reply.status_code, "A library can hold" in reply.text, campaign.stat_blocks.count()) == (422, True, 0)


def test_a_gm_with_no_party_is_shown_how_to_get_one(client, gail):
    campaign = CampaignFactory(gm__user=gail)
    client.force_login(gail)
    for page in ("", "prep/"):
        assert f'?campaign={campaign.pk}">add a character' in client.get(f"/campaigns/{campaign.pk}/{page}").text


def test_a_forecast_is_refused_while_too_many_wait(api, gail, campaign, brin, settings):
    settings.LIMITS = {"forecasts_waiting": 0}
    ask = partial(
        api(gail).post, f"/campaigns/{campaign.pk}/forecast", {"enemies": [{"block": {"name": "Rat", "hp": 5}}]}
    )
    with forecasting.QUEUE.turn():
        assert ask().status_code == 429
    assert ask().status_code == 200


def test_a_fight_is_not_started_on_top_of_waiting_enemies_unawares(web, gail, campaign, brin, battlefield, ambush):
    gm, prep = web(gail), f"/campaigns/{campaign.pk}/prep/"
    assert "Start this fight" in gm.get(f"{prep}{ambush.pk}/").text
    battlefield.add({"name": "Dragon", "hp": 900, "attacks": [{"name": "Bite", "dice": 30, "keep": 20}]})
    battlefield.add({"name": "Sprite", "hp": 1}, summoner=brin.pk)
    for page in (f"{ambush.pk}/", "suggest/?squad=gutter-rat:1:1"):
        assert 'With the 1 already lying in wait, it is <b class="bad">Deadly' in gm.get(prep + page).text
    gm.post(f"{prep}{ambush.pk}/", {"start": "instead"})
    assert [each.name for each in battlefield.state.enemies] == ["Sprite", "Bog wight 1", "Bog wight 2"]
    gm.post(prep + "suggest/", {"start": "instead", "squad": "gutter-rat:1:1"})
    assert [each.name for each in battlefield.state.enemies] == ["Sprite", "Gutter Rat"]
    assert not campaign.prepared.get().in_fight


def test_a_fight_that_has_begun_can_only_be_joined(web, gail, campaign, fight, ambush):
    assert "With the 1 still standing" in web(gail).get(f"/campaigns/{campaign.pk}/prep/suggest/").text
    with pytest.raises(Refused, match="can only join"):
        preparing.start(gail, campaign.pk, ambush.pk, instead=True)


def test_the_bestiary_page_lists_the_gms_own_stat_blocks(web, gail, campaign, saved_wight):
    assert 'aria-label="Add Bog wight"' in web(gail).get(f"/campaigns/{campaign.pk}/bestiary/").text
