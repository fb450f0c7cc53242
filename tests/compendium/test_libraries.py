"""Who is offered what, and what a character keeps."""

import pytest

from compendium import library, sharing
from compendium.books import book_for
from compendium.kinds import TALENT
from rules.values import Refused
from tests.fixtures.cast import do, sample, sheet
from tests.fixtures.homebrew import brew


def soak(character):
    return sheet(character).soak.maximum.total


def updates(api, character):
    return api(character.owner).get(f"/characters/{character.pk}/updates").json()


def test_a_book_reads_nothing_until_asked(ann, iron_hide, django_assert_num_queries):
    with django_assert_num_queries(0):
        book = book_for(ann.pk, None)
    with django_assert_num_queries(1):
        assert book.talents["iron-hide"] == iron_hide
        assert book.talents["armored"].source == "book"
    assert len(book.talents) == len(TALENT.book) + len(TALENT.starter) + 1


def test_a_gms_library_reaches_the_party_only_while_it_is_shared(api, ann, gail, campaign):
    brew(gail, "Fen Walker")
    assert "fen-walker" not in book_for(ann.pk, campaign).talents
    [share] = api(gail).post(f"/campaigns/{campaign.pk}/library/shares").json()["shares"]
    assert "fen-walker" in book_for(ann.pk, campaign).talents
    assert "fen-walker" not in book_for(ann.pk, None).talents
    api(gail).delete(f"/campaigns/{campaign.pk}/library/shares/{share['id']}")
    assert "fen-walker" not in book_for(ann.pk, campaign).talents


def test_in_a_campaign_only_a_shared_library_overrules_the_book(ann, gail, campaign):
    def versions(campaign):
        talents = book_for(ann.pk, campaign).talents
        return talents["armored"].description, talents.offers()["armored"].mine

    brew(ann, "Armored", description="Ann's")
    assert versions(None) == ("Ann's", True)
    assert versions(campaign) == ("+6 Soak boxes.", False)
    brew(gail, "Armored", description="Gail's")
    sharing.share(campaign, gail)
    assert versions(campaign) == ("Gail's", False)


@pytest.mark.parametrize("key", ["armored", "quills", "iron-hide"])
def test_a_banned_talent_cannot_be_found_or_taken_until_the_ban_is_lifted(
    api, ann, gail, brin, campaign, iron_hide, key
):
    ban = f"/campaigns/{campaign.pk}/library/bans/talents/{key}"
    api(gail).put(ban)
    assert key not in book_for(ann.pk, campaign).talents.offers()
    with pytest.raises(Refused, match="on offer"):
        do(ann, brin, type="pick_talent", talent=key)
    api(gail).delete(ban)
    do(ann, brin, type="pick_talent", talent=key)
    api(gail).put(ban)
    assert soak(brin) > 13


def test_a_campaign_can_turn_the_starter_set_off(ann, campaign):
    campaign.house_rules = {"starter_talents": False}
    talents = book_for(ann.pk, campaign).talents
    assert set(talents) == set(talents.offers()) == set(TALENT.book)


def test_an_edit_is_offered_with_its_differences_and_never_forced(api, web, ann, brin, iron_hide):
    do(ann, brin, type="pick_talent", talent="iron-hide")
    assert updates(api, brin) == []
    brew(ann, "Steel Hide", replacing="iron-hide", types=["passive"], modifiers=[{"stat": "soak", "amount": 9}])
    assert soak(brin) == 17
    [update] = updates(api, brin)
    assert update["differences"] == [
        {"field": "Name", "before": "Iron Hide", "after": "Steel Hide"},
        {"field": "Modifiers", "before": "+4 Soak", "after": "+9 Soak"},
    ]
    assert "An update to Iron Hide" in web(ann).get(f"/characters/{brin.pk}/talents/").text

    entry = do(ann, brin, **update["action"]).receipt.entry
    assert (soak(brin), updates(api, brin)) == (22, [])
    do(ann, brin, type="undo", entry=entry)
    assert soak(brin) == 17


def test_an_update_that_adds_a_choice_asks_for_it(ann, brin, iron_hide):
    do(ann, brin, type="pick_talent", talent="iron-hide")
    modifiers = [{"stat": "resistance", "target": "choice", "amount": 3}]
    brew(ann, "Iron Hide", replacing="iron-hide", choice="damage-type", modifiers=modifiers)
    with pytest.raises(Refused, match="needs one of these chosen"):
        do(ann, brin, type="update_talent", talent="iron-hide")
    do(ann, brin, type="update_talent", talent="iron-hide", choice="fire")
    assert sheet(brin).resistances["fire"].total == 3


@pytest.mark.parametrize("loss", ["deleted", "left the campaign"])
def test_a_sheet_keeps_its_figures_when_the_original_is_gone(api, web, ann, gail, brin, campaign, loss):
    brew(gail, "Fen Hide", modifiers=[{"stat": "soak", "amount": 4}])
    sharing.share(campaign, gail)
    do(ann, brin, type="pick_talent", talent="fen-hide")
    if loss == "deleted":
        library.delete(gail, TALENT, "fen-hide")
    else:
        campaign.characters.update(campaign=None)
    assert (soak(brin), updates(api, brin)) == (17, [])
    assert "Fen Hide" in web(ann).get(f"/characters/{brin.pk}/talents/").text


def test_homebrew_gear_counts_and_its_update_keeps_secrets(api, ann):
    brew(
        ann, "Bark Mail", kind="armor", soak=5, hidden=[{"text": "MARKER", "modifiers": [{"stat": "hp", "amount": 9}]}]
    )
    built = api(ann).post("/characters", sample("brin") | {"armor": "bark-mail"}).json()
    assert (built["soak"]["max"], built["hp"]["max"]) == (3 + 5, 20)
    brew(ann, "Bark Mail", replacing="bark-mail", kind="armor", soak=8, hidden=[{"text": "MARKER two"}])
    offered = api(ann).get(f"/characters/{built['id']}/updates")
    assert "MARKER" not in offered.text
    reply = api(ann).post(f"/characters/{built['id']}/actions", offered.json()[0]["action"])
    assert reply.json()["sheet"]["soak"]["max"] == 3 + 8
    assert "MARKER" not in reply.text


def test_only_its_author_sees_an_items_hidden_properties(api, web, ann, ben, campaign, lucky_coin):
    sharing.share(campaign, ann)
    table = f"campaign={campaign.pk}"
    for path in (f"/compendium/gear/lucky-coin/?{table}", f"/compendium/gear/?q=lucky&{table}"):
        page = web(ben).get(path).text
        assert "Lucky Coin" in page
        assert "MARKER" not in page
    for path in (f"/gear/lucky-coin?{table}", f"/gear?q=lucky&{table}"):
        assert "MARKER" not in api(ben).get(path).text
        assert "MARKER" in api(ann).get(path).text
    assert api(ben).get(f"/gear?q=marker&{table}").json()["count"] == 0


def test_a_hidden_modifier_counts_once_it_is_identified(api, ann):
    brew(ann, "Bark Mail", kind="armor", hidden=[{"text": "Hale", "modifiers": [{"stat": "hp", "amount": 9}]}])
    built = api(ann).post("/characters", sample("brin") | {"armor": "bark-mail"}).json()
    rested = api(ann).post(f"/characters/{built['id']}/actions", {"type": "rest", "recovery": "identify"}).json()
    assert (built["hp"]["max"], rested["sheet"]["hp"]["max"]) == (20, 29)


def test_an_exported_character_carries_its_homebrew(api, ann, sam, brin, iron_hide):
    do(ann, brin, type="pick_talent", talent="iron-hide")
    library.delete(ann, TALENT, "iron-hide")
    copy = api(sam).post("/characters/import", api(ann).get(f"/characters/{brin.pk}/export").content).json()
    assert copy["soak"]["max"] == 17


def test_a_shared_sheet_carries_its_homebrew(client, ann, brin, iron_hide):
    do(ann, brin, type="pick_talent", talent="iron-hide")
    library.delete(ann, TALENT, "iron-hide")
    brin.share_token = "shared"
    brin.save(update_fields=["share_token"])
    assert "Iron Hide" in client.get("/s/shared/").text


def test_the_gm_shares_and_bans_from_the_campaigns_page(web, ann, gail, brin, campaign, iron_hide):
    page, gm = f"/campaigns/{campaign.pk}/library/", web(gail)
    brew(gail, "Abseiler")
    do(ann, brin, type="pick_talent", talent="iron-hide")
    assert "Ban Iron Hide" in gm.get(page).text
    gm.post(f"{page}share/")
    gm.post(f"{page}talents/iron-hide/ban/")
    seen = web(ann).get(page).text
    assert "Abseiler" in seen
    assert 'id="ban-iron-hide"' in seen
    assert "Ban Abseiler" not in seen
    gm.post(f"{page}talents/iron-hide/ban/", {"lift": "1"})
    gm.post(f"{page}shares/{campaign.library_shares.get().pk}/stop/")
    assert {"iron-hide", "abseiler"} & set(book_for(ann.pk, campaign).talents) == {"iron-hide"}
