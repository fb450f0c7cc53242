from io import StringIO

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from campaigns.models import Campaign, Member
from characters import collection
from characters.access import party_seats
from party import campaign_setup
from tests.factories import CharacterFactory, DraftFactory, UserFactory
from tests.fixtures.cast import do, sample, sheet

TABS = ("", "party/", "rolls/", "who-is-best/", "sessions/", "players/", "hook/", "house-rules/", "requests/")


@pytest.fixture
def url(campaign):
    return f"/campaigns/{campaign.pk}/"


def test_queries_do_not_grow_with_the_party(
    web, ben, gail, url, campaign, brins_request, django_assert_max_num_queries
):
    for _ in range(10):
        CharacterFactory(owner=ben, like="corra", campaign=campaign)
        DraftFactory(owner=ben, campaign=campaign)
    client = web(gail)
    for tab in (*TABS, "sessions/record/"):
        with django_assert_max_num_queries(10):
            assert client.get(url + tab).status_code == 200


def test_a_player_sees_what_sharing_allows(web, ann, gail, url, campaign, corra):
    for shared in (False, True, False):
        campaign_setup.edit(gail, campaign.pk, campaign_setup.CampaignEdit(share_sheets=shared))
        assert (f"{corra.name}: HP" in web(ann).get(url).text) == shared


def test_a_deleted_character_leaves_the_screen(web, ben, gail, url, corra, first_session):
    assert corra.pk in web(gail).get(url).text
    collection.delete(ben, corra.pk)
    assert corra.pk not in web(gail).get(url).text
    assert [web(gail).get(url + tab).status_code for tab in ("sessions/", f"sessions/{first_session.pk}/")] == [200] * 2


def test_a_change_made_after_the_gm_looked_stays_new(web, ann, gail, url, brin, first_session):
    do(ann, brin, type="raise_skill", skill="fortitude")
    do(ann, brin, type="rename", name="Brin the Bold")
    assert "2 changes since your review" in web(gail).get(f"{url}party/").text
    web(gail).post(f"{url}characters/{brin.pk}/review/", {"entry": 3})
    assert "1 change since your review" in web(gail).get(f"{url}party/").text


def test_a_newcomer_is_brought_level_in_one_step(web, gail, url, brin, corra):
    do(gail, brin, type="award_xp", amount=70)
    assert "70 XP behind" in web(gail).get(f"{url}party/").text
    assert [web(gail).post(f"{url}characters/{corra.pk}/catch-up/").status_code for _ in range(2)] == [302, 422]
    assert sheet(corra).character.level == 4
    assert "XP behind" not in web(gail).get(f"{url}party/").text


def test_who_is_best_and_what_nobody_covers(api, gail, url, brin, corra):
    cover = api(gail).get(f"{url}coverage").json()
    standings = {skill["skill"]: skill["standings"] for skill in cover["skills"]}
    assert [(one["names"], one["rank"]) for one in standings["fortitude"]] == [([corra.name], 4), ([brin.name], 3)]
    assert [] in standings.values()
    known = {one["component"] for one in cover["components"] if one["known_by"]}
    assert known == {key for name in ("brin", "corra") for key in sample(name).get("components", ())}


def test_the_gms_notes_reach_no_player(api, web, client, ann, gail, url, campaign, brin):
    api(gail).put(f"{url}prose/notes", {"text": "MARKER", "revision": 0})
    assert "MARKER" in web(gail).get(f"{url}notes/").text
    replies = [web(ann).get(url + tab) for tab in (*TABS, "notes/")] + [client.get(f"/join/{campaign.invite}/")]
    replies += [api(ann).get(path) for path in (url[:-1], f"{url}prose", f"/characters/{brin.pk}/export")]
    assert not any(b"MARKER" in reply.getvalue() for reply in replies)


def test_a_stale_edit_shows_both_texts(web, gail, url):
    web(gail).post(f"{url}notes/", {"field": "notes", "text": "From the phone", "revision": 0})
    reply = web(gail).post(f"{url}notes/", {"field": "notes", "text": "From yesterday", "revision": 0})
    assert reply.status_code == 422
    assert "From the phone" in reply.text
    assert "From yesterday" in reply.text


def test_the_demo_runs_twice_and_spares_a_namesake(db, client):
    namesake, out = UserFactory(username="demo-ann"), StringIO()
    for _ in range(2):
        call_command("demo", stdout=out)
    assert Campaign.objects.count() == 1
    assert not namesake.memberships.exists()
    party = [seat for seat in party_seats(Member.objects.get(user__username="demo-gm")) if not seat.character.is_draft]
    assert [seat.state.pending.total for seat in party] == [0] * 5
    assert max(seat.state.xp_unspent for seat in party) < 15
    assert all(seat.character.spells.exists() == seat.sheet.is_caster for seat in party)
    password = out.getvalue().rpartition("Password: ")[2].split()[0]
    assert client.post("/accounts/login/", {"username": "demo-gm", "password": password}).status_code == 302
    call_command("verify")


def test_a_gm_runs_a_session_from_the_table(visit, axe, ann, ben, gail, url, brin, corra):
    do(gail, brin, type="award_xp", amount=10)
    page = visit(gail, f"{url}party/")
    expect(page.locator("html[data-connection=open]")).to_be_attached()
    page.get_by_role("button", name="Bring level with the party").click()
    expect(page.get_by_text("XP behind")).to_have_count(0)
    page.get_by_role("link", name="Table").click()
    page.get_by_role("button", name="Start a session").click()
    expect(page.get_by_text("Session 1 is running")).to_be_visible()
    do(ann, brin, type="raise_skill", skill="fortitude")
    expect(page.locator("#queue")).to_be_visible()
    axe(page)
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(f"#card-{brin.pk}")).to_contain_text("25/25")
    page.get_by_role("link", name="End the session").click()
    page.get_by_label("Hours").fill("4")
    expect(page.locator("#preview")).to_contain_text("13 XP")
    collection.delete(ben, corra.pk)
    expect(page.locator(f"#card-{corra.pk}")).to_have_count(0)
    page.get_by_role("button", name="Award to everyone").click()
    expect(page.locator(".toast").last).to_contain_text(f"Skipped {corra.name} (deleted)")
    expect(page.locator(f"#card-{brin.pk}")).to_contain_text("Level 2")
