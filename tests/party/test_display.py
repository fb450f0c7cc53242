"""The shared display for a TV."""

from playwright.sync_api import expect

from characters.access import seat_at
from dice.roller import Roller, RollOrder
from party import campaign_setup, display
from tests.fixtures.cast import do


def test_it_shows_only_what_every_player_may_see(fight, web, client, campaign, gail, ann, brin, display_link):
    lurker = fight.add({"name": "MARKER", "hp": 7391, "attacks": [{"name": "Bite", "dice": 4}]}, shown="hidden")
    fight("attack", enemy=lurker, targets=[brin.pk])
    fight("attack", enemy=fight.wight.id, targets=[brin.pk])
    for label, hidden in (("MARKER", True), ("In the open", False)):
        Roller.for_character(seat_at(ann, brin.pk)).roll(RollOrder(dice=2, label=label, hidden=hidden))
    do(ann, brin, type="lose_hp", amount=3)
    # The GM's own browser may be what drives the TV.
    for browser in (client, web(gail)):
        page = browser.get(display_link.get_absolute_url()).text
        assert all(words in page for words in ("Round 1", "Bog wight", "In the open", ">Hurt<"))
        assert not any(words in page for words in ("MARKER", "Claws", ": HP", campaign.invite))
    campaign_setup.edit(gail, campaign.pk, campaign_setup.CampaignEdit(share_sheets=True))
    assert "HP: 17 of 20" in client.get(display_link.get_absolute_url()).text


def test_it_is_live_until_its_link_is_revoked(visit, axe, fight, campaign, gail, display_link):
    tv = visit(None, display_link.get_absolute_url(), dark=True)
    expect(tv.locator("html")).to_have_attribute("data-connection", "open")
    fight("end_phase")
    expect(tv.locator(".current")).to_contain_text("Bog wight")
    axe(tv)
    display.revoke_link(gail, campaign.pk)
    expect(tv.locator("#connection")).to_contain_text("no longer")
    assert tv.reload().status == 404
