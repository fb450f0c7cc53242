"""Sending a spell or an attack to a character's sheet."""

from tests.fixtures.cast import do, sheet
from tests.fixtures.play import cast_by

SECRET = "Marker-7Q"


def test_a_heal_waits_until_its_target_accepts(api, campaign, ann, ben, brin, corra):
    do(ben, corra, type="lose_hp", amount=20)
    send = f"/rolls/{cast_by(brin, 'heal', 'vigor', healing=(5, 4)).pk}/send"
    order = {"targets": [corra.pk], "vigor_aspect": "fire"}
    assert [api(ann).post(send, order).status_code for _ in range(2)] == [200, 422]
    assert sheet(corra).hp.current == 5
    (waiting,) = api(ben).get(f"/characters/{corra.pk}/waiting").json()
    after = api(ben).post(f"/characters/{corra.pk}/waiting/{waiting['id']}/receive", {"damage_type": "void"}).json()
    assert (after["sheet"]["hp"]["current"], after["sheet"]["resistances"]["void"]) == (14, 2)


def test_a_bind_that_is_not_resisted_remembers_its_total(web, dice, ann, brin, waiting_spell):
    client, url = web(ann), f"/characters/{brin.pk}"
    contest = {"skill": "fortitude", "instinct": "aggression"}
    client.post(f"{url}/waiting/{waiting_spell.pk}/receive/", contest | {"faces": "6 5 5"})
    assert (sheet(brin).speed.total, sheet(brin).character.conditions[0].to_beat) == (25 - 10, 17)
    assert "against a total of 17" in client.get(f"{url}/conditions/slowed/resist/").text
    dice.queue(6, 6, 5)
    assert "Won against 17" in client.post(f"{url}/conditions/slowed/resist/", contest, follow=True).text
    assert sheet(brin).speed.total == 25


def test_a_lone_caster_heals_themselves(web, ann, brin):
    do(ann, brin, type="lose_hp", amount=15)
    url = f"/rolls/{cast_by(brin, 'heal', healing=(5, 4)).pk}/send/"
    assert brin.name in web(ann).get(url).text
    web(ann).post(url, {"targets": brin.pk})
    assert sheet(brin).hp.current == 14


def test_a_blast_that_catches_a_friend_waits_as_a_hit(api, campaign, ann, brin, corra):
    api(ann).post(f"/rolls/{cast_by(brin, 'blast', damage=(5, 4)).pk}/send", {"targets": [corra.pk]})
    hit = corra.prompts.get().data
    assert (hit["amount"], hit["damage_type"]) == (9, "fire")


def test_a_spell_lands_once_unless_it_is_undone(api, ann, brin):
    do(ann, brin, type="lose_hp", amount=19)
    url, order = f"/rolls/{cast_by(brin, 'heal', healing=(5, 4)).pk}/send", {"targets": [brin.pk]}
    assert [api(ann).post(url, order).status_code for _ in range(2)] == [200, 422]
    assert sheet(brin).hp.current == 10
    do(ann, brin, type="undo", entry=brin.ledger.entries.count())
    assert (api(ann).post(url, order).status_code, sheet(brin).hp.current) == (200, 10)


def test_a_hit_is_sent_once_and_a_hidden_one_is_not_named(api, campaign, ann, ben, brin, corra):
    roll = api(ann).post(f"/characters/{brin.pk}/rolls", {"attack": "dagger", "label": SECRET, "hidden": True}).json()

    def send():
        return api(ann).post(f"/rolls/{roll['id']}/send", {"targets": [corra.pk]}).status_code

    assert (send(), send()) == (200, 422)
    waiting = api(ben).get(f"/characters/{corra.pk}/waiting")
    assert SECRET not in waiting.text
    rolled = api(ben).post(f"/characters/{corra.pk}/soak", {"hit": waiting.json()[0]["id"]}).json()
    assert send() == 422
    api(ben).post(f"/characters/{corra.pk}/soak/{rolled['id']}/apply", {})
    assert send() == 422
