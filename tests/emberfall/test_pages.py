"""The pages, as plain forms with no script."""

import re

import pytest
from markupsafe import escape

from emberfall import parties
from emberfall.models import SavedParty
from rules.emberfall.game import EMBERFALL
from tests.fixtures.emberfall import POST
from tests.fixtures.forms import fields_of

TABS = [
    "",
    "heroes/3/",
    "recruit/",
    "test/",
    "strike/",
    "fight/",
    "shop/",
    "legend/",
    "library/spells/",
    "history/",
    "settings/",
]
FORM = {"name": "Ash", "folk": "human", "calling": "spellbinder", "weapon": "staff", "spells": "dazzle"} | {
    f"stats.{stat}": value for stat, value in {"might": 0, "grace": 2, "wits": 3, "presence": 1}.items()
}


def now(saved):
    return SavedParty.objects.get(pk=saved.pk).read()


def test_a_guest_builds_a_hero_and_is_made_only_at_the_end(web, db):
    client = web(None)
    page = client.post("/emberfall/new/", FORM, follow=True)
    assert page.context["figures"].energy == 13
    assert not page.wsgi_request.user.is_authenticated
    client.post("/emberfall/new/", FORM | {"finish": 1, "switches.rules": "chapters"})
    saved = SavedParty.objects.get()
    assert (saved.owner.is_guest, saved.read().member(1).spells, saved.read().full_rules) == (True, ("dazzle",), False)


def test_changing_the_calling_names_what_no_longer_fits(web, db):
    page = web(None).post("/emberfall/new/", FORM | {"calling": "warden"}, follow=True).text
    assert "Dazzle is not a spell for Wardens." in page
    assert 'value="dazzle" checked' in page


def test_suggested_stats_and_weapon_follow_the_calling_and_chosen_ones_stay(web, db):
    url = "/emberfall/new/?from=warden"
    suggested = FORM | {"weapon": "long-blade", "stats.might": 3, "stats.wits": 1, "stats.presence": 0}
    kept, moved = (web(None).post(url, form, follow=True).context["build"] for form in (FORM, suggested))
    assert (kept.stats.presence, kept.weapon) == (1, "staff")
    assert (moved.stats.wits, moved.weapon) == (3, "knife")


def test_a_refused_hero_keeps_what_was_typed(web, db):
    response = web(None).post("/emberfall/new/?from=warden", FORM | {"finish": 1, "stats.might": 3})
    assert response.status_code == 422
    assert "these total 9" in response.text
    assert 'value="Ash"' in response.text


def test_the_builder_rolls_a_spread(web, db, dice):
    dice.queue(1)
    page = web(None).post("/emberfall/new/", FORM | {"spread": "roll"}, follow=True)
    assert dict(page.context["build"].stats) == {"might": 0, "grace": 0, "wits": 3, "presence": 3}


def test_every_page_shows_users_text_as_text_in_at_most_ten_queries(web, ann, band, django_assert_max_num_queries):
    name, client = '<b>x</b> O\'Hare "美咲"', web(ann)
    parties.act(ann, band.pk, EMBERFALL.read_action({"type": "write_enemy", "enemy": POST | {"name": name}}))
    actions = [
        {"type": "rename", "name": name},
        *({"type": "rename", "name": name, "member": member} for member in (1, 3)),
        {"type": "find_legendary", "name": name, "base": "shield"},
        {"type": "write_deed", "name": name, "title": name, "earned": True},
        *[{"type": "test", "subject": "lore"}] * 30,
        {"type": "start_fight", "enemies": {next(iter(now(band).own_enemies)): 2}},
        {"type": "strike"},
    ]
    parties.act(ann, band.pk, *map(EMBERFALL.read_action, actions))
    for path in ("/characters/", "/emberfall/", *(band.get_absolute_url() + tab for tab in TABS)):
        with django_assert_max_num_queries(10):
            page = client.get(path).text
        assert (escape(name) in page, "<b>x</b>" in page) == (True, False), path


def test_a_double_tap_counts_once(web, ann, band):
    for _ in range(2):
        web(ann).post(f"{band.get_absolute_url()}shop/", {"do": "type=buy&item=healing-draught", "once": 1})
    assert now(band).gold == 50


def test_aiming_shows_the_odds_and_rolls_nothing(web, ann, band):
    client, path = web(ann), f"{band.get_absolute_url()}fight/"
    client.post(
        path, {"do": "type=start_fight", "enemies.cellar-rat": 1, "enemies.tomb-knight": 1, "enemies.fen-adder": ""}
    )
    before = now(band)
    strike = client.post(path, {"target": 2, "edge": "on"}).context["buttons"][0]
    assert strike.chance == pytest.approx(1 - (8 / 20) ** 2)
    assert now(band) == before


def test_a_spell_is_written_from_rows_of_parts(web, ann, band):
    client, path = web(ann), f"{band.get_absolute_url()}library/spells/write/"
    form = {"type": "write_spell", "spell.name": "Zap", "spell.tier": "trick", "spell.casters": ["oracle", "hunter"]}
    form |= {"part0.kind": "strike", "part1.kind": "", "part1.dice": 0, "part2.kind": "burden", "part2.rounds": 2}
    assert "a strike part needs dice or a bonus" in client.post(path, form).text
    page = client.post(path, form | {"part0.dice": 2, "part0.die": 4}, follow=True).text
    assert "Strikes one foe for 2d4. Burden on one foe for 2 rounds." in page


def test_undo_asks_about_what_rests_on_a_line(web, ann, band):
    client, home = web(ann), band.get_absolute_url()
    client.post(home, {"do": "type=award", "gold": 100, "xp": ""})
    client.post(home, {"do": "type=buy&item=mail-hauberk"})
    assert "Bought Mail Hauberk" in client.get(f"{home}history/2/undo/").text
    assert client.post(f"{home}history/2/undo/").status_code == 422
    client.post(f"{home}history/2/undo/", {"cascade": "true", "seen": 3})
    assert (now(band).gold, now(band).pack) == (75, ())


def test_a_deleted_party_can_be_restored(web, ann, band):
    client, home = web(ann), band.get_absolute_url()
    assert "Deleted parties (1)" in client.post(f"{home}manage/", {"do": "delete"}, follow=True).text
    assert client.get(home).status_code == 404
    client.post(f"{home}manage/", {"do": "restore"})
    assert client.get(home).status_code == 200


@pytest.mark.parametrize(
    ("tab", "form"),
    [
        ("", {"do": "type=nothing"}), ("", {"do": "type=award", "xp": "9" * 5000}),
        ("", {"do": "type=heal&member=9&amount=1"}),
        ("", {"do": "type=rename&name=%00"}), ("", {"do": "a=1&" * 2000}), ("test/", {"subject": "luck"}),
        ("fight/", {"do": "type=start_fight", "enemies.nobody": 1}), ("fight/", {"enemies.grey-wolf": "x"}),
        ("fight/", {"do": "type=strike"}), ("library/skills/write/", {"type": "write_skill"}),
        ("history/99999999999999999999/undo/", {}), ("recruit/", {"stats.might": "9"}),
    ],
)  # fmt: skip
def test_bad_input_is_refused_and_changes_nothing(web, ann, band, tab, form):
    before = now(band)
    assert web(ann).post(band.get_absolute_url() + tab, form).status_code in (400, 422)
    assert now(band) == before


def test_two_phones_that_buy_the_same_thing_both_get_it_at_the_price_shown(web, ann, band):
    path = f"/emberfall/{band.pk}/shop/"
    parties.act(ann, band.pk, EMBERFALL.read_action({"type": "award", "gold": 100}))
    before = parties.party_of(ann, band.pk).read().count("healing-draught")
    phones = [web(ann), web(ann)]
    pages = [phone.get(path) for phone in phones]
    press = re.search(r'value="(type=buy&amp;item=healing-draught[^"]*)"', pages[0].text)[1].replace("&amp;", "&")
    for phone, page in zip(phones, pages, strict=True):
        phone.post(path, {"do": press, "form_key": fields_of(page, "#pack")["form_key"]})
    assert parties.party_of(ann, band.pk).read().count("healing-draught") == before + 2
    assert phones[0].post(path, {"do": "type=buy&item=healing-draught&promise=1+gold"}).status_code == 422
