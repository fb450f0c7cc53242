"""The tracker's forms, sent as a browser with no JavaScript sends them."""

from tests.fixtures.play import cast_by


def test_a_waiting_spell_shows_its_odds_and_is_settled_from_its_page(fight, web, dice, gail, ann, brin):
    wight, roll = fight.wight.id, cast_by(brin, "blast", "bind", damage=(5, 5))
    dice.queue(1, 1)
    sent = web(ann).post(f"{fight.path}/orders/", {"type": "send_roll", "roll": roll.pk, "targets": wight}, follow=True)
    assert "Sent to Bog wight." in sent.text
    client, incoming = web(gail), fight.wight.incoming[0].id
    page, form = f"{fight.path}/enemies/{wight}/{incoming}/", {"type": "settle", "enemy": wight, "incoming": incoming}
    assert '"Expected loss">5.0<' in client.get(page, form | {"boxes": 2}).text
    assert "cannot commit 7" in client.get(page, form | {"boxes": 7}).text
    done = client.post(page, form | {"boxes": 2, "soak_roll": 9, "faces": "1 1 1 1"}, follow=True)
    assert "12 damage, 9 soaked. It rolled 3 against 17." in done.text
    assert (fight.wight.creature.hp.current, fight.wight.creature.speed.total) == (17, 20)
    assert client.get(page).url == fight.campaign.get_absolute_url()


def test_names_stay_text(fight, web, gail, ann, brin):
    name = "<b>x</b> Łucja"
    enemy = fight.add({"name": name, "hp": 5, "attacks": [{"name": name, "dice": 2}], "notes": name}, shown="all")
    fight("attack", enemy=enemy, targets=[brin.pk])
    roll = cast_by(brin, "bind")
    fight("send_roll", ann, roll=roll.pk, targets=[enemy])
    client = web(gail)
    table = fight.campaign.get_absolute_url()
    for path in (table, f"{fight.path}/enemies/{enemy}/", brin.get_absolute_url(), roll.get_absolute_url()):
        page = client.get(path).text
        assert "&lt;b&gt;x&lt;/b&gt; Łucja" in page
        assert name not in page


def test_a_bad_stat_block_is_named_and_nothing_is_kept(battlefield, web, gail, campaign):
    form = {"name": "Heron", "hp": 30, "attack0.name": "Beak", "attack0.dice": 61}
    reply = web(gail).post(f"{battlefield.path}/stat-blocks/new/", form, headers={"HX-Request": "true"})
    assert reply.status_code == 422
    assert "Attack 1: “Dice”" in reply.text
    assert "60" in reply.text
    assert not campaign.stat_blocks.exists()


def test_the_reference_page_has_each_table(web, ann, campaign):
    page = web(ann).get(f"/campaigns/{campaign.pk}/reference/").text
    for text in ("Legendary", "121–200 ft", "+4D Soak", "Divine", "50+", "32–37"):
        assert text in page
