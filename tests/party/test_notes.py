import pytest

from campaigns import prose
from emberwatch_site.account import exports
from party import notes
from rules.values import Refused
from tests.fixtures.party import CAMPAIGN_TABS


def test_a_page_of_notes_is_private_until_it_is_revealed(client, ann, gail, campaign, note_page):
    client.force_login(ann)
    handouts = f"/campaigns/{campaign.pk}/handouts/"
    assert "miller" not in client.get(handouts).text
    notes.write(gail, campaign.pk, notes.PageEdit(revealed=True), note_page.pk)
    assert "He rings the bell himself." in client.get(handouts).text
    with pytest.raises(Refused, match="changed elsewhere"):
        notes.write(gail, campaign.pk, notes.PageEdit(text="Stale", revision=0), note_page.pk)


def test_the_first_page_is_renamed_and_revealed_like_any_other(client, ann, gail, campaign):
    gm, home = campaign.members.get(is_gm=True), f"/campaigns/{campaign.pk}/"
    prose.save(gm, prose.NOTES, "The bell is cracked.", 0)
    for revealed in ("no", "yes", "no"):
        client.force_login(gail)
        client.post(home + "notes/first/", {"title": "Rumours"})
        client.post(home + "notes/first/", {"revealed": revealed})
        assert ">Rumours</a>" in client.get(home + "notes/").text
        client.force_login(ann)
        shown = client.get(home + "handouts/").text
        assert ("Rumours" in shown) == ("The bell is cracked." in shown) == (revealed == "yes")
    assert notes.readable_by(campaign.members.get(user=ann)) == []
    notes.write(gail, campaign.pk, notes.PageEdit(text="It is mended."), notes.FIRST)
    assert prose.notes_of(gm).text == "It is mended."


def test_the_first_page_goes_by_its_title_in_the_editor_and_the_export(web, gail, campaign):
    notes.write(gail, campaign.pk, notes.PageEdit(title="Rumours", text="Cracked.", revealed=True), notes.FIRST)
    assert "GM’s notes" not in web(gail).get(f"/campaigns/{campaign.pk}/notes/").text
    exported = exports._campaign(campaign.members.get(is_gm=True))
    assert exported["note_pages"] == [{"title": "Rumours", "text": "Cracked.", "revealed": True}]


def test_the_gms_notes_reach_no_player(api, web, client, ann, gail, campaign_url, campaign, brin):
    api(gail).put(f"{campaign_url}prose/notes", {"text": "MARKER", "revision": 0})
    assert "MARKER" in web(gail).get(f"{campaign_url}notes/").text
    replies = [web(ann).get(campaign_url + tab) for tab in (*CAMPAIGN_TABS, "notes/")] + [
        client.get(f"/join/{campaign.invite}/")
    ]
    replies += [
        api(ann).get(path) for path in (campaign_url[:-1], f"{campaign_url}prose", f"/characters/{brin.pk}/export")
    ]
    assert not any(b"MARKER" in reply.getvalue() for reply in replies)


def test_a_stale_edit_shows_both_texts(web, gail, campaign_url):
    web(gail).post(f"{campaign_url}notes/", {"field": "notes", "text": "From the phone", "revision": 0})
    reply = web(gail).post(f"{campaign_url}notes/", {"field": "notes", "text": "From yesterday", "revision": 0})
    assert reply.status_code == 422
    assert "From the phone" in reply.text
    assert "From yesterday" in reply.text
