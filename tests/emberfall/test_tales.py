"""An uploaded tale, played through the ledger."""

import pytest

from emberfall import files, tales
from emberfall.api.sheets import party_sheet
from emberfall.models import SavedParty
from ledger.history import faults
from rules.emberfall.game import EMBERFALL
from rules.values import Refused
from tests.fixtures.emberfall import MILL, acted, figures, founded


def shown(done):
    return party_sheet(done.saved, done.party).tale


def test_a_lost_fight_leads_on_and_the_ledger_holds_without_the_file(ann, anns_tale, dice):
    saved = founded(ann, "pim")
    (lock,) = shown(acted(saved, "begin_tale", tale=anns_tale.key)).choices
    # Grace 3, +1 as a Wayfolk and +3 for the Talent needs a 5 against 12.
    assert (lock.talent, lock.difficulty, lock.chance) == ("nimble", 12, 0.8)
    tales.delete(ann, anns_tale.key)
    with pytest.raises(Refused, match="Needs 500 gold"):
        acted(saved, "choose", choice="door-2")
    dice.queue(2)
    failed = acted(saved, "choose", choice=lock.key)
    with pytest.raises(Refused, match="may have moved on"):
        acted(saved, "choose", choice=lock.key)
    acted(saved, "choose", choice="go-on")
    assert shown(acted(saved, "choose", choice="rats-1")).choices == []
    (go_on,) = shown(acted(saved, "take_damage", amount=99)).choices
    ended = acted(saved, "choose", choice=go_on.key)
    assert (shown(ended).ending, figures(ended.party).vitality) == ("No Bread", 1)
    closed = acted(saved, "choose", choice=shown(ended).choices[0].key)
    assert shown(closed) is None

    assert list(faults(EMBERFALL, SavedParty.objects.get().ledger)) == []
    assert (
        files.import_party(ann, files.read(files.export(closed.saved).model_dump_json().encode())).read()
        == closed.party
    )
    undone = acted(saved, "undo", entry=failed.receipt.entry, cascade=True)
    assert (shown(undone).scene, undone.party.fight) == ("door", None)


def test_a_tale_is_for_its_authors_parties_only(api, sam, anns_tale):
    assert [tale["kind"] for tale in api(sam).get("/emberfall/tales").json()["items"]] == ["chapter", "side", "side"]
    with pytest.raises(Refused, match="There is no tale"):
        acted(founded(sam, "pim"), "begin_tale", tale=anns_tale.key)


def test_a_tale_replaces_its_namesake_and_its_text_stays_text(web, ann, band, anns_tale):
    tales.upload(ann, MILL.replace("his key", "<i>his key</i>").encode())
    acted(band, "begin_tale", tale=ann.emberfall_tales.get().key)
    assert "&lt;i&gt;his key" in web(ann).get(f"/emberfall/{band.pk}/tale/").text


@pytest.mark.parametrize(
    ("data", "problem"), [(b"#" * 100_001, "at most 100 kB"), (b"\xff", "not UTF-8")], ids=["large", "binary"]
)
def test_a_file_that_cannot_be_a_tale_is_refused(ann, data, problem):
    with pytest.raises(Refused, match=problem):
        tales.upload(ann, data)


def test_an_unknown_talent_is_named_with_its_place(ann):
    with pytest.raises(Refused, match="door > choices > 1 > test > talent: “locks” is unknown"):
        tales.upload(ann, MILL.replace("nimble", "locks").encode())


def test_the_others_see_that_a_tale_is_on_and_what_was_chosen(web, ben, band, ben_in_band):
    acted(band, "begin_tale", tale="the-bell-at-lowwater")
    assert "The Bell at Lowwater is under way" in web(ben).get(band.get_absolute_url()).text
    acted(band, "choose", choice="gate-1")
    assert "You chose: “Show us the tower.”" in web(ben).get(f"/emberfall/{band.pk}/tale/").text
