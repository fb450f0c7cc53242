from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from emberfall.models import SavedParty
from ledger.models import Ledger
from tests.fixtures.emberfall import POST, build_of

HERO = {
    "name": "Hedda",
    "folk": "stonekin",
    "calling": "warden",
    "stats": {"might": 3, "grace": 2, "wits": 1, "presence": 0},
    "talents": ["athletics", "brawl", "notice"],
    "weapon": "long-blade",
    "armor": "scale-coat",
    "shield": "tower-shield",
    "xp": 150,
}


@pytest.fixture
def act(api, ann, band):
    client = api(ann)

    def take(action, status=200, headers=None, **fields):
        response = client.post(f"/emberfall/parties/{band.pk}/actions", {"type": action, **fields}, headers=headers)
        assert response.status_code == status, response.json()
        return response.json()

    return take


def test_the_preview_gives_the_figures_and_saves_nothing(api, ann):
    figures = api(ann).post("/emberfall/heroes/preview", HERO).json()
    expected = {
        "level": 2,
        "stats": {"might": 5, "grace": 2, "wits": 1, "presence": 0},
        "vitality": 32,
        "energy": 0,
        "guard": 16,
        "spell_difficulty": None,
        "strike": {"bonus": 7, "die": 8, "damage_bonus": 5},
    }
    assert {key: figures[key] for key in expected} == expected
    assert not Ledger.objects.exists()


@pytest.mark.parametrize(("xp", "energy", "difficulty"), [(0, 0, None), (150, 4, 11)])
def test_a_hunter_casts_from_level_two_and_a_tower_shield_is_a_shield(api, ann, xp, energy, difficulty):
    figures = api(ann).post("/emberfall/heroes/preview", HERO | {"calling": "hunter", "xp": xp}).json()
    assert (figures["energy"], figures["spell_difficulty"], figures["warnings"]) == (energy, difficulty, [])


def test_armour_outside_the_calling_only_warns_in_a_preview(api, ann):
    figures = api(ann).post("/emberfall/heroes/preview", HERO | {"calling": "shadow", "shield": None}).json()
    assert figures["warnings"] == ["Shadows are not trained for the Scale Coat."]


@pytest.mark.parametrize(
    "changes",
    [
        {"weapon": "greatblade"}, {"weapon": "lance"}, {"folk": "elf"}, {"name": " "}, {"name": "a\0"}, {"xp": -1},
        {"xp": 10**30}, {"xp": True}, {"stats": {"might": 4, "grace": 2, "wits": 0, "presence": 0}},
        {"stats": {"might": 3, "grace": 3, "wits": 3, "presence": 3}}, {"talents": "lore"},
    ],
    ids=str,
)  # fmt: skip
def test_a_bad_preview_is_refused_in_a_sentence(api, ann, changes):
    response = api(ann).post("/emberfall/heroes/preview", HERO | changes)
    assert response.status_code == 422
    assert response.json()["problems"][0]["message"].endswith(".")


def test_founding_deleting_restoring_and_erasing(api, ann, settings):
    client, founding = api(ann), {"heroes": [build_of("orrik").model_dump()]}
    made = client.post("/emberfall/parties", founding)
    assert (made.status_code, made.json()["name"], made.json()["gold"]) == (201, "Orrik Ninescars", 25)
    path = f"/emberfall/parties/{made.json()['id']}"
    settings.LIMITS = {"emberfall_parties": 1}
    assert client.post("/emberfall/parties", founding).status_code == 422
    assert client.delete(f"{path}?for_good=true").status_code == 422
    assert (client.delete(path).status_code, client.get(path).status_code) == (204, 404)
    assert client.post(f"{path}/restore").json() == made.json()
    client.delete(path)
    client.delete(f"{path}?for_good=true")
    assert not SavedParty.objects.exists()
    assert not Ledger.objects.exists()


def test_an_action_answers_with_its_dice_and_a_repeated_key_rolls_nothing(act, dice):
    dice.queue(13, 2)
    first, again = (act("test", subject="lore", headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert first["lines"][0]["dice"] == [{"sides": 20, "face": 13, "kept": True}]
    assert again == first


def test_odds_name_the_best_suited(api, ann, band):
    odds = api(ann).post(f"/emberfall/parties/{band.pk}/odds", {"subject": "stealth", "difficulty": 16}).json()
    assert [(each["chance"], each["best_suited"]) for each in odds] == [(1 / 16, False), (0.6, True), (0.35, False)]


def test_a_deed_keeps_its_title_and_a_hidden_one_its_hint_until_earned(act):
    reply = act("write_deed", name="Bell", title="Ringer", hint="Low tide", hidden=True)
    assert "Low tide" not in str(reply)
    assert "Ringer" not in str(reply)
    assert act("earn_deed", deed=reply["party"]["deeds"][0]["key"])["party"]["deeds"][0]["title"] == "Ringer"


def test_undoing_an_award_names_what_rests_on_it(act):
    award = act("award", xp=150, gold=100)["entry"]
    act("learn_spell", member=3, spell="dazzle")
    act("buy", item="mail-hauberk")
    act("loot", item="knife")
    message = act("undo", 422, entry=award)["problems"][0]["message"]
    assert ("learns Dazzle" in message, "Mail Hauberk" in message, "Knife" in message) == (True, True, False)
    party = act("undo", entry=award, cascade=True)["party"]
    assert (party["level"], party["gold"], len(party["pack"])) == (1, 75, 1)
    act("undo", 422, entry=award)


def test_an_undo_can_be_previewed(api, ann, band, act):
    award = act("award", xp=150)["entry"]
    spell = act("learn_spell", member=3, spell="dazzle")["entry"]
    last = act("loot", item="knife")["entry"]
    client, ledger = api(ann), f"/emberfall/parties/{band.pk}/ledger"
    assert [line["entry"] for line in client.get(f"{ledger}/{award}/undo").json()["dependents"]] == [spell]
    assert client.get(f"{ledger}/{last + 1}/undo").status_code == 422
    assert client.get(ledger).json()["count"] == last


def test_undoing_one_wound_leaves_a_later_one(act):
    first = act("take_damage", amount=3, member=1)["entry"]
    act("take_damage", amount=5, member=1)
    assert act("undo", entry=first)["party"]["members"][0]["vitality_left"] == 17


def test_undoing_a_turn_takes_the_later_turns_and_the_reward_along(act, dice):
    key = act("write_enemy", enemy=POST | {"vitality": 6})["party"]["own_enemies"][0]["key"]
    begun = act("start_fight", enemies={key: 1})["party"]
    assert begun["hit_chances"] == {"1": 0.85}
    dice.queue(10, 1, 10, 1)
    first = act("strike")["entry"]
    assert act("strike")["party"]["xp"] == 40
    act("undo", 422, entry=first)
    assert act("undo", entry=first, cascade=True)["party"] == begun


def test_undoing_a_purchase_takes_the_drink_along(act):
    bought = act("buy", item="healing-draught")["entry"]
    act("take_damage", amount=9, member=1)
    act("drink", member=1)
    assert act("undo", entry=bought, cascade=True)["party"]["members"][0]["vitality_left"] == 13


def test_the_ledger_lists_every_die(api, ann, band, act, dice):
    dice.queue(1, 2, 3)
    act("breather")
    ledger = api(ann).get(f"/emberfall/parties/{band.pk}/ledger", {"offset": 1}).json()
    assert ledger["count"] == 2
    assert [die["face"] for line in ledger["items"][0]["lines"] for die in line["dice"]] == [1, 2, 3]


def test_verify_replays_a_party_and_names_one_that_was_tampered_with(band, act):
    act("start_fight", enemies={"grey-wolf": 2})
    act("play_on")
    call_command("verify", stdout=StringIO())
    band.ledger.refresh_from_db()
    Ledger.objects.update(state=band.read().but(gold=999).model_dump_json())
    errors = StringIO()
    with pytest.raises(CommandError):
        call_command("verify", stderr=errors)
    assert "The Lantern Band): its lines do not give the stored gold" in errors.getvalue()
