import pytest

from tests.fixtures.cast import do, sheet
from tests.fixtures.files import pdf_text


def write(client, character, field, text, revision=0):
    return client.post(f"/characters/{character.pk}/story/", {"field": field, "text": text, "revision": revision})


def test_a_note_from_yesterdays_tab_keeps_todays_level(api, web, ann, brin):
    do(ann, brin, type="award_xp", amount=15)
    write(web(ann), brin, "notes", "Owes the ferryman.")
    assert sheet(brin).character.level == 2
    assert api(ann).get(f"/characters/{brin.pk}/prose").json()["notes"]["text"] == "Owes the ferryman."


def test_two_edits_of_one_note_show_both_texts(api, web, ann, brin):
    write(web(ann), brin, "notes", "From the phone")
    reply = write(web(ann), brin, "notes", "From the laptop")
    assert reply.status_code == 422
    assert b"From the phone" in reply.content
    assert b"From the laptop" in reply.content
    write(web(ann), brin, "notes", "Both", revision=1)
    assert api(ann).get(f"/characters/{brin.pk}/prose").json()["notes"] == {"text": "Both", "revision": 2}


@pytest.mark.parametrize("text", ["a\0b", "\ud800", "x" * 50_001])
def test_text_that_cannot_be_kept_is_refused(api, ann, brin, text):
    assert api(ann).put(f"/characters/{brin.pk}/prose/notes", {"text": text, "revision": 0}).status_code == 422


def everything_served(api, web, user, character):
    pages = [
        web(user).get(f"/characters/{character.pk}/{tab}") for tab in ("", "story/", "share/", "offline/", "export/")
    ]
    routes = [api(user).get(f"/characters/{character.pk}{tail}") for tail in ("", "/prose", "/export", "/markdown")]
    printed = pdf_text(api(user).get(f"/characters/{character.pk}/pdf"))
    return printed + "".join(reply.content.decode() for reply in (*pages, *routes))


def test_each_note_reaches_only_its_readers(api, web, ann, ben, gail, campaign, pictured_brin):
    campaign.share_sheets = True
    campaign.save()
    markers = {"drives": "MARKONE", "notes": "MARKTWO", "private": "MARKTHREE"}
    for field, marker in markers.items():
        write(web(ann), pictured_brin, field, marker)
    served = [everything_served(api, web, user, pictured_brin) for user in (ann, gail, ben)]
    served.append(web(None).get(f"/s/{pictured_brin.share_token}/").content.decode())
    seen = [[field for field, marker in markers.items() if marker in text] for text in served]
    assert seen == [["drives", "notes", "private"], ["drives", "notes"], ["drives"], ["drives"]]
