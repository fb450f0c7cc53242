import json
from io import BytesIO

import pytest
from pypdf import PdfReader

from play.journal import journal
from rules.emberwatch.combat.breath import TOPICS
from tests.fixtures.cast import do, sheet
from tests.fixtures.play import cast_by

SECRET = "Marker-7Q"


def test_soak_dice_are_rolled_once_and_the_dodge_comes_after(api, dice, ann, brin, waiting_hit):
    client, url = api(ann), f"/characters/{brin.pk}"
    order = {"hit": waiting_hit.pk, "boxes": 2}
    assert client.post(f"{url}/soak/odds", order).json()["expected_loss"] == 18 - 7
    dice.queue(3, 4, 6, 2)
    rolled = client.post(f"{url}/soak", order).json()
    assert (rolled["loss"], sheet(brin).hp.current) == (11, 20)
    assert client.post(f"{url}/soak", {"hit": {"amount": 18}}).json()["problems"][0]["code"] == "hit_unfinished"
    done = client.post(f"{url}/soak/{rolled['id']}/apply", {"dodge": True}).json()
    assert (done["sheet"]["hp"]["current"], done["sheet"]["soak"]["current"]) == (17, 11)
    assert client.post(f"{url}/soak/{rolled['id']}/apply", {"dodge": True}).status_code == 422
    assert sorted(roll.record.total for roll in brin.rolls.all()) == [7, 8]
    undone = client.post(f"{url}/actions", {"type": "undo", "entry": done["entry"]}).json()["sheet"]
    assert (undone["hp"]["current"], undone["soak"]["current"]) == (20, 13)


def test_a_discarded_hit_leaves_its_dice_in_the_log(api, ann, brin):
    rolled = api(ann).post(f"/characters/{brin.pk}/soak", {"hit": {"amount": 9}, "boxes": 1}).json()
    assert api(ann).delete(f"/characters/{brin.pk}/waiting/{rolled['id']}").status_code == 204
    assert (api(ann).get(f"/characters/{brin.pk}/waiting").json(), brin.rolls.count()) == ([], 1)


def test_a_blow_cannot_be_posted(api, ann, brin):
    forged = {"type": "land_blow", "blow": {"hit": {"amount": 9}, "resistance": 9}}
    assert api(ann).post(f"/characters/{brin.pk}/actions", forged).status_code == 422


def test_a_hit_without_javascript_is_picked_up_where_it_was_left(web, ann, brin):
    client, url = web(ann), f"/characters/{brin.pk}/hit/"
    step = client.post(url, {"amount": 12, "boxes": 2, "soak_roll": 5})["Location"]
    assert client.get(url)["Location"] == step
    assert "Hit for 12 Physical: 7 HP lost, 2 boxes spent" in client.post(step, follow=True).text


@pytest.mark.parametrize("value", ["\0", "-1", "9" * 30, "<b>x</b>"])
def test_bad_fields_change_nothing(web, campaign, ann, brin, value):
    client, before = web(ann), sheet(brin).character
    names = "amount boxes cover waiting item cost instinct skill faces burn condition recovery target to magic_rating"
    fields = dict.fromkeys(names.split(), value)
    for path in ("hit", "hit/send", "acquire", "conditions/charmed/resist", "rest", "first-aid", "give", "gear/1"):
        assert client.post(f"/characters/{brin.pk}/{path}/", fields).status_code in (400, 404, 422)
    for path in ("hit", "acquire", "conditions"):
        reply = client.get(f"/characters/{brin.pk}/{path}/", fields | {"waiting": ""})
        assert reply.status_code < 500
        assert "<b>x</b>" not in reply.text
    assert sheet(brin).character == before


def test_an_ally_stabilizes_with_a_kit(api, campaign, ann, ben, gail, brin, corra):
    do(ben, corra, type="lose_hp", amount=28)
    url, aid = f"/characters/{brin.pk}/stabilize", {"target": corra.pk, "use_kit": True}
    assert api(ann).post(url, aid).json()["problems"][0]["code"] == "no_kit"
    do(gail, brin, type="grant_item", item="healers-kit")
    assert api(ann).post(url, aid).json() == {"characters": [corra.pk]}
    assert api(ann).post(url, aid).json()["problems"][0]["code"] == "not_dying"
    assert (sheet(corra).status, sheet(brin).character.items[-1].uses_spent) == ("stable", 1)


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


def test_end_scene_writes_only_where_it_changes_something(api, campaign, ann, gail, brin):
    do(ann, brin, type="add_condition", condition="fortified", aspect="might", scene=True)
    assert api(gail).post(f"/campaigns/{campaign.pk}/moments", {"moment": "scene_end"}).json()["characters"] == [
        brin.pk
    ]
    assert sheet(brin).character.conditions == ()


def test_a_called_rest_waits_once_until_it_is_taken(api, campaign, ann, gail, brin, corra):
    for _ in range(2):
        api(gail).post(f"/campaigns/{campaign.pk}/rest")
    do(ann, brin, type="rest", recovery="repair")
    assert (brin.prompts.count(), corra.prompts.count()) == (0, 1)


def test_the_journal_keeps_each_breath_that_is_not_undone(api, web, ann, brin):
    assert api(ann).get("/breath-topic", {"category": "Party Dynamics"}).json()["question"] in TOPICS["Party Dynamics"]
    slip = do(ann, brin, type="take_breath", partner="Nobody").receipt.entry
    web(ann).post(f"/characters/{brin.pk}/breath/", {"type": "take_breath", "partner": "Corra", "line": "We spoke."})
    lines = journal(do(ann, brin, type="undo", entry=slip).seat)
    assert [(line.partner, line.line) for line in lines] == [("Corra", "We spoke.")]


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


def test_a_one_off_weapon_from_the_form(web, ann, brin):
    fields = {"name": "Oar", "kind": "weapon", "skill": "melee", "dice": 2, "keep": 5}
    rows = {f"{rows}-{count}_FORMS": 0 for rows in ("modifiers", "hidden") for count in ("TOTAL", "INITIAL")}
    assert web(ann).post(f"/characters/{brin.pk}/gear/new/", fields | rows).status_code == 302
    assert (sheet(brin).attacks[-1].name, sheet(brin).attacks[-1].recipe.dice_kept) == ("Oar", 5)


def test_of_two_daggers_one_remains_and_both_after_an_undo(api, web, ann, brin):
    def daggers():
        listed = [item["name"] for item in api(ann).get(f"/characters/{brin.pk}").json()["items"]].count("Dagger")
        assert web(ann).get(f"/characters/{brin.pk}/gear/").text.count("<b>Dagger</b>") == listed
        return listed

    second = do(ann, brin, type="grant_item", item="dagger").seat.state.items[-1].id
    assert daggers() == 2
    removal = do(ann, brin, type="remove_item", item=second).receipt.entry
    assert daggers() == 1
    do(ann, brin, type="add_personal_item", name="Locket")
    do(ann, brin, type="undo", entry=removal)
    assert daggers() == 2


def test_figures_return_to_where_they_began(api, web, campaign, ann, gail, brin):
    def figures():
        own = api(ann).get(f"/characters/{brin.pk}").json()
        assert own in api(gail).get(f"/campaigns/{campaign.pk}").json()["party"]
        page = web(ann).get(f"/characters/{brin.pk}/").text
        assert f'data-figure="HP">{own["hp"]["current"]}</b> / {own["hp"]["max"]}' in page
        assert f'data-figure="Soak">{own["soak"]["current"]}</b> / {own["soak"]["max"]}' in page
        printed = PdfReader(BytesIO(api(ann).get(f"/characters/{brin.pk}/pdf").getvalue())).pages[0].extract_text()
        return own | {"printed": printed}

    state = do(ann, brin, type="take_damage", amount=9, boxes=4, soak_roll=4).seat.state
    coat, start = next(carried.id for carried in state.items if carried.place == "worn"), figures()
    for place in ("stowed", "worn") * 10:
        do(ann, brin, type="place_item", item=coat, place=place)
    award = do(gail, brin, type="award_xp", amount=15).receipt.entry
    risen = figures()
    assert risen["hp"] == {"current": 20, "max": 25}
    assert risen["printed"] != start["printed"]
    do(gail, brin, type="undo", entry=award)
    assert figures() == start


def test_the_ledger_of_a_fight_travels_in_a_file(api, ann, brin):
    do(ann, brin, type="add_condition", condition="vulnerable", rounds=2, to_beat=99)
    do(ann, brin, type="resist_condition", condition="vulnerable", skill="might", instinct="kinship")
    do(ann, brin, type="take_damage", amount=20, boxes=2, dodge=True)
    do(ann, brin, type="end_turn")
    do(ann, brin, type="acquire", name="A ship", cost=99, instinct="kinship")
    original = do(ann, brin, type="force_purchase").seat
    file = json.loads(api(ann).get(f"/characters/{brin.pk}/export").getvalue())
    copy = api(ann).post("/characters/import", file).json()
    assert copy | {"id": brin.pk} == api(ann).get(f"/characters/{original.id}").json()


@pytest.mark.parametrize(
    "path", ["gear/", "gear/1/", "hit/?amount=9", "hit/send/", "breath/", "shop/", "acquire/", "acquire/?item=bow"]
)
def test_a_page_takes_few_queries(web, django_assert_max_num_queries, ann, brin, brins_asset, waiting_hit, path):
    client = web(ann)
    with django_assert_max_num_queries(10):
        assert client.get(f"/characters/{brin.pk}/{path}").status_code == 200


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
