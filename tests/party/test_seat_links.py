"""The link that puts a guest back in their seat."""

from datetime import timedelta

import pytest
from django.test import Client
from playwright.sync_api import expect

from characters import prose
from characters.access import seat_at
from party import membership, seats
from party.models import SeatLink
from tests.factories import CharacterFactory


@pytest.fixture
def gus(guests_seat):
    return guests_seat.user


@pytest.fixture
def gus_hero(campaign, gus):
    hero = CharacterFactory(owner=gus, like="corra", campaign=campaign)
    for field in ("private", "notes"):
        prose.save(seat_at(gus, hero.pk), field, f"MARK{field}", 0)
    return hero


def test_confirming_moves_the_seat_and_nothing_private(client, web, campaign, ann, brin, gus, gus_hero, seat_link):
    elsewhere, link, story = (
        CharacterFactory(owner=gus),
        seat_link.get_absolute_url(),
        f"/characters/{gus_hero.pk}/story/",
    )
    assert "Are you Gus?" in client.get(link).text
    assert campaign.members.filter(user=gus).exists()
    assert "Set a password" in client.post(link, follow=True).text

    gus_hero.refresh_from_db()
    assert int(client.session["_auth_user_id"]) == gus_hero.owner_id != gus.pk
    assert gus_hero.owner.display_name == "Gus"
    assert all(words in client.get(story).text for words in ("MARKnotes", "Set a password"))
    for path in (story, f"/characters/{gus_hero.pk}/export/", "/campaigns/"):
        assert "MARKprivate" not in client.get(path).text
    assert client.get(elsewhere.get_absolute_url()).status_code == 404

    old = web(gus)
    assert [old.get(path).status_code for path in (story, campaign.get_absolute_url())] == [404, 404]
    assert "MARKprivate" in old.get("/campaigns/").text
    for page in (campaign, brin):
        assert "Gus’s seat, with Corra Flint, has moved" in web(ann).get(page.get_absolute_url()).text
    assert Client().post(link).status_code == 404


def test_someone_at_the_table_ends_with_one_seat(api, campaign, ann, gus_hero, seat_link):
    assert api(ann).post("/seats/take", {"token": seat_link.token}).status_code == 200
    assert campaign.members.filter(user=ann).count() == 1
    assert seat_at(ann, gus_hero.pk).is_owner


@pytest.mark.parametrize("why", ["an hour", "a newer link", "revoked", "a password", "no longer a GM"])
def test_a_link_lapses(client, campaign, gail, gus, guests_seat, seat_link, second_gm, why):
    if why == "an hour":
        SeatLink.objects.update(created=seat_link.created - timedelta(minutes=59))
        assert client.get(seat_link.get_absolute_url()).status_code == 200
        SeatLink.objects.update(created=seat_link.created - timedelta(hours=1))
    elif why == "a password":
        gus.is_guest = False
        gus.save()
    elif why == "no longer a GM":
        membership.set_role(gail, campaign.pk, seat_link.made_by_id, is_gm=False)
    else:
        (seats.revoke_link if why == "revoked" else seats.make_link)(gail, campaign.pk, guests_seat.pk)
    assert client.post(seat_link.get_absolute_url()).status_code == 404
    assert campaign.members.filter(user=gus).exists()


def test_only_a_guests_seat_has_a_link_and_only_another_can_use_it(api, campaign, gail, anns_place, gus, seat_link):
    assert "has a password" in api(gail).post(f"/campaigns/{campaign.pk}/members/{anns_place.pk}/seat-link").text
    assert api(gus).post("/seats/take", {"token": seat_link.token}).status_code == 422
    assert SeatLink.objects.exists()


def test_an_invitation_has_a_code_or_says_what_to_run(web, campaign, gail):
    browser, players = web(gail), f"/campaigns/{campaign.pk}/players/"
    local, shared = (browser.get(players, HTTP_HOST=host).text for host in ("127.0.0.1:8000", "192.168.1.20:8000"))
    assert [("serve --table" in page, "QR code" in page) for page in (local, shared)] == [(True, False), (False, True)]
    assert f"http://192.168.1.20:8000/join/{campaign.invite}/" in shared


def test_the_gm_hands_a_guest_their_seat_on_a_new_phone(visit, axe, campaign, gail, gus_hero):
    gm = visit(gail, f"/campaigns/{campaign.pk}/players/")
    gm.get_by_label("Manage Gus").click()
    gm.get_by_role("link", name="Put back in their seat").click()
    gm.get_by_role("button", name="Make a link").click()
    link = gm.get_by_role("textbox", name="Link to the seat").input_value()
    axe(gm)
    phone = visit(None, link, phone=True, java_script_enabled=False)
    phone.get_by_role("button", name="Take the seat").click()
    expect(phone.get_by_role("link", name="Play Corra Flint")).to_be_visible()
