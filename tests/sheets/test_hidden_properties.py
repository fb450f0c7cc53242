from django.core.files.uploadedfile import SimpleUploadedFile

from tests.fixtures.cast import do, sheet


def test_a_file_opens_though_an_identified_item_that_saved_a_life_is_gone(api, ann, gail, campaign, brin):
    hearty = {"text": "Hearty", "modifiers": [{"stat": "hp", "amount": 20}]}
    do(gail, brin, type="add_custom_item", custom={"key": "ring", "name": "Ring", "kind": "magic", "hidden": [hearty]})
    ring, fatal = sheet(brin).character.items[-1].id, 2 * sheet(brin).hp.maximum.total + 10
    do(ann, brin, type="place_item", item=ring, place="worn")
    do(ann, brin, type="rest", recovery="identify")
    do(ann, brin, type="take_damage", amount=fatal, damage_type="void")
    do(ann, brin, type="heal", amount=fatal)
    do(ann, brin, type="remove_item", item=ring)
    reply = api(ann).post("/characters/import", api(ann).get(f"/characters/{brin.pk}/export").content)
    assert (reply.status_code, reply.json().get("status")) == (201, "up")


def test_a_players_file_says_what_it_leaves_out_and_the_gms_keeps_it(api, web, ann, gail, campaign, brin):
    ring = {"key": "ring", "name": "Ring", "kind": "magic", "hidden": [{"text": "Cursed"}]}
    do(gail, brin, type="add_custom_item", custom=ring)
    assert "It leaves out 1 item property" in web(ann).get(f"/characters/{brin.pk}/share/").text
    players, gms = (api(user).get(f"/characters/{brin.pk}/export") for user in (ann, gail))
    assert (players["X-Withheld-Properties"], "Cursed" in players.text, "Cursed" in gms.text) == ("1", False, True)
    page = web(ann).post("/characters/import/", {"file": SimpleUploadedFile("b.json", players.content)}, follow=True)
    assert "The unidentified properties of Ring were left out" in page.text


def test_a_share_link_does_not_say_why_the_gm_gave_something(api, web, ann, gail, campaign, brin):
    do(gail, brin, type="grant_modifier", modifier={"stat": "speed", "amount": 5}, reason="Secretly a werewolf")
    assert "werewolf" in web(ann).get(brin.get_absolute_url()).text
    assert "werewolf" not in web(None).get(api(ann).put(f"/characters/{brin.pk}/share").json()["url"]).text


SECRET = "Marker-7Q"


def test_a_hidden_property_reaches_the_player_only_by_identify(api, web, campaign, ann, gail, brin):
    ring = {"key": "ring", "name": "Ash ring", "kind": "magic", "hidden": [{"text": SECRET}]}
    number = do(gail, brin, type="add_custom_item", custom=ring).seat.state.items[-1].id
    url, client = f"/characters/{brin.pk}", web(ann)
    pages = ("", "gear/", f"gear/{number}/", f"gear/{number}/numbers/", "rest/", "ledger/", "ledger/csv/")
    seen = [client.get(f"{url}/{page}") for page in pages]
    seen += [api(ann).get(url + route) for route in ("", "/ledger", "/export")]
    for reply in seen:
        assert reply.status_code == 200
        assert SECRET.encode() not in reply.getvalue(), reply.request["PATH_INFO"]
    assert SECRET in web(gail).get(f"{url}/gear/{number}/").text
    do(ann, brin, type="rest", recovery="identify")
    assert SECRET in client.get(f"{url}/gear/").text
