"""Importing and editing again loses nothing, and prerequisites of every kind hold."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from characters.access import seat_at
from compendium import library
from compendium.books import book_for
from compendium.kinds import GEAR, TALENT
from compendium.library import own_entries
from rules.emberwatch.growth.goals import TalentGoal
from rules.emberwatch.growth.planner import make_plan
from tests.factories import SAMPLES, MemberFactory, ShareFactory
from tests.fixtures.cast import do, sheet
from tests.fixtures.forms import fields_of
from tests.fixtures.homebrew import brew

IMPORT_PAGE = "/compendium/library/import/"


def bring(client, text, query=""):
    reply = client.post(f"/talents/import?{query}", text if isinstance(text, bytes) else text.encode())
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_a_list_changes_only_the_columns_that_it_has(api, ann):
    bring(api(ann), "Name,Type,Description,Requires\nDash,Action,Run far.,Armored")
    before = own_entries(ann, TALENT)["dash"]
    assert bring(api(ann), "Name,Tags\nDash,Movement")["doubts"] == []
    assert own_entries(ann, TALENT)["dash"] == before.but(tags=("Movement",))


def test_a_new_name_never_takes_the_place_of_another_entry(api, ann):
    fleet = brew(ann, "Fleet Paw")
    library.save(ann, TALENT, fleet.but(name="Wind Runner"), replacing=fleet.key)
    bring(api(ann), "Name,Type\nFleet Paw,Passive\nKeen Nose+,Passive\nArmored+,Passive")
    names = {talent.name for talent in book_for(ann.pk, None).talents.values()}
    assert names >= {"Wind Runner", "Fleet Paw", "Keen Nose", "Keen Nose+", "Armored", "Armored+"}


def test_a_talent_that_only_shares_a_starters_name_gets_none_of_its_numbers(api, ann):
    [doubt] = bring(api(ann), "Keen Nose\nPassive\n+8 Soak", "accept_suggestions=true")["doubts"]
    assert "takes the place of the unofficial starter Talent" in doubt["reason"]
    talent = own_entries(ann, TALENT)["keen-nose"]
    assert ([each.text for each in talent.modifiers], talent.tags, talent.suits) == (["+8 Soak"], (), ())


def test_a_list_of_tags_alone_adjusts_a_starter_talent(api, ann):
    bring(api(ann), "Name,Tags\nKeen Nose,Smell")
    assert own_entries(ann, TALENT)["keen-nose"] == TALENT.starter["keen-nose"].but(tags=("Smell",), source="homebrew")


def test_a_modifier_follows_its_description_or_the_clash_is_shown(api, ann):
    bring(api(ann), "Hide\nPassive\n+8 Soak", "accept_suggestions=true")
    bring(api(ann), "Hide\nPassive\n+3 Soak")
    assert [each.text for each in own_entries(ann, TALENT)["hide"].modifiers] == ["+3 Soak"]
    [doubt] = bring(api(ann), "Hide\nPassive\nYou look tough.")["doubts"]
    assert "still counts +3 Soak" in doubt["reason"]


def test_an_official_talent_stays_official_until_its_numbers_change(api, web, ann):
    bring(api(ann), "Armored\nPassive\nGain +6 Soak.\n#Defense", "accept_suggestions=true")
    assert api(ann).get("/talents/armored").json()["source"] == "book"
    assert "Edit Armored" in web(ann).get("/compendium/library/").text
    bring(api(ann), "Armored\nPassive\nGain +9 Soak.")
    assert api(ann).get("/talents/armored").json()["source"] == "homebrew"


def test_one_made_like_another_stands_beside_it(web, ann):
    path = "/compendium/library/talents/new/?like=armored"
    drawn = fields_of(web(ann).get(path), "form.editor")
    web(ann).post(path, drawn)
    web(ann).post(path, drawn | {"name": "Armored"})
    talents = book_for(ann.pk, None).talents
    assert (talents["armored"].source, talents["armored-copy"].name) == ("book", "Armored (copy)")
    assert talents["armored-2"].source == "homebrew"


def test_two_gms_are_told_of_a_clash_and_can_choose(web, campaign, gail):
    other = MemberFactory(campaign=campaign, is_gm=True).user
    shares = [ShareFactory(campaign=campaign, owner=each) for each in (gail, other)]
    brew(gail, "Dash", description="Gail’s")
    brew(other, "Dash", description="Gail’s")
    path = "/compendium/library/talents/dash/edit/"
    edit = fields_of(web(other).get(path), "form.editor") | {"description": "Better"}
    assert "get another GM’s Talent of that name" in web(other).post(path, edit, follow=True).text
    assert "More than one Dash" in web(other).get(f"/campaigns/{campaign.pk}/library/").text
    web(other).post(f"/campaigns/{campaign.pk}/library/talents/dash/version/", {"share": shares[1].pk})
    assert book_for(None, campaign).talents["dash"].description == "Better"
    library.delete(other, TALENT, "dash")
    assert book_for(None, campaign).talents["dash"].description == "Gail’s"


def test_deleting_a_prerequisite_warns_first(web, ann):
    brew(ann, "Dash")
    brew(ann, "Duck", requires=["dash"])
    assert "Duck can no longer be taken" in web(ann).get("/compendium/library/talents/dash/edit/").text
    assert web(ann).post("/compendium/library/talents/dash/delete/").status_code == 422
    web(ann).post("/compendium/library/talents/dash/delete/", {"anyway": "yes"})
    assert [*own_entries(ann, TALENT)] == ["duck"]


def test_a_level_a_rank_or_either_of_two_can_be_needed_and_planned_for(api, ann, corra):
    owner = corra.owner
    bring(
        api(owner),
        (SAMPLES / "talent-lists/prerequisites.csv").read_bytes().replace(b"Sneak 3", b"Craft 4"),
        "format=csv",
    )
    bring(api(owner), "Name,Type,Requires\nLate,Passive,3rd level")
    seat = seat_at(owner, corra.pk)
    steps = make_plan(seat.state, [TalentGoal(talent="bog-ghost"), TalentGoal(talent="late")], seat.table).steps
    assert [step.what for step in steps][-4:] == ["Craft 4", "Reed Walker", "Bog Ghost", "Late"]
    assert steps[-1].xp_to_earn >= 35

    def pick(key):
        return api(owner).post(f"/characters/{corra.pk}/actions", {"type": "pick_talent", "talent": key})

    do(corra.campaign.members.get(is_gm=True).user if corra.campaign else owner, corra, type="award_xp", amount=15)
    assert [pick(key).json()["problems"][0]["message"] for key in ("bog-ghost", "reed-walker", "late")] == [
        "Bog Ghost needs Reed Walker or Mud Sling first.",
        "Reed Walker needs Craft 4 first.",
        "Late needs Level 3 first.",
    ]
    assert [pick(key).status_code for key in ("mud-sling", "bog-ghost")] == [200, 200]
    assert sheet(corra).character.talents[-1].name == "Bog Ghost"


def test_our_own_csv_reads_back_with_commas_and_every_kind_of_prerequisite(api, ann, ben):
    brew(ann, "Wait, Watch", types=["action"])
    brew(ann, "Do or Die", types=["action"])
    brew(ann, "<b>x</b> &amp; y", types=["action"], requires=["wait-watch", "do-or-die|wait-watch|sneak:3", "level:2"])
    bring(api(ben), api(ann).get("/library/export", {"format": "csv"}).content, "format=csv")
    assert own_entries(ben, TALENT) == own_entries(ann, TALENT)


def test_the_preview_leaves_out_corrects_goes_back_and_can_be_undone(web, ann):
    brew(ann, "Dash", description="Old words.")
    browser, text = web(ann), "Dash\nAction\nRun.\n\nDukc\nReaction\nGet down.\n\nSpare\nPassive\nNo."
    form = fields_of(browser.post(IMPORT_PAGE, {"text": text}), "#save-form")
    assert fields_of(browser.post(IMPORT_PAGE, form | {"back": ""}), "#import-form")["text"] == [text]
    form = fields_of(browser.post(IMPORT_PAGE, form | {"leave_out": "Spare", "correct": "Dukc"}), "#save-form")
    form = fields_of(browser.post(IMPORT_PAGE, form | {"cell.name": "Duck", "again": ""}), "#save-form")
    page = browser.post(IMPORT_PAGE, form, follow=True)
    assert {key: each.description for key, each in own_entries(ann, TALENT).items()} == {
        "dash": "Run.",
        "duck": "Get down.",
    }

    browser.post(f"/compendium/library/imports/{page.context['last_import'].pk}/undo/")
    assert {key: each.description for key, each in own_entries(ann, TALENT).items()} == {"dash": "Old words."}


def test_an_undo_keeps_what_was_edited_since(api, ann):
    undo = bring(api(ann), "Name,Type\nDash,Action\nDuck,Action")["undo"]
    library.save(ann, TALENT, own_entries(ann, TALENT)["duck"].but(description="Mine"), replacing="duck")
    assert api(ann).post(f"/library/imports/{undo}/undo").json() == {"removed": 1, "restored": 0, "kept": ["Duck"]}
    assert api(ann).post(f"/library/imports/{undo}/undo").status_code == 422


def test_the_page_asks_for_columns_and_an_encoding(web, ann):
    upload = SimpleUploadedFile("ours.csv", "Nazwa;Typ\nŻelazna;Passive".encode("cp1250"))
    form = fields_of(web(ann).post(IMPORT_PAGE, {"file": upload}), "#save-form")
    preview = web(ann).post(IMPORT_PAGE, form | {"column": ["name", "types"], "again": ""})
    assert "as Windows-1252" in preview.text
    web(ann).post(IMPORT_PAGE, fields_of(preview, "#save-form") | {"encoding": "windows-1250"})
    assert [each.name for each in own_entries(ann, TALENT).values()] == ["Żelazna"]


def test_leaving_out_a_prerequisite_says_what_cannot_be_taken(web, ann):
    preview = web(ann).post(IMPORT_PAGE, {"text": "Name,Type,Requires\nDash,Action,\nDuck,Action,Dash"})
    saved = web(ann).post(IMPORT_PAGE, fields_of(preview, "#save-form") | {"leave_out": "Dash"}, follow=True)
    assert "Duck cannot be taken yet" in saved.text


def test_the_encoding_can_be_chosen_before_the_columns_are_named(web, ann):
    upload = SimpleUploadedFile("ours.csv", "Имя;Тип\nРывок;Action".encode("cp1251"))
    first = web(ann).post(IMPORT_PAGE, {"file": upload})
    assert "as Windows-1252" in first.text
    again = web(ann).post(IMPORT_PAGE, fields_of(first, "#save-form") | {"encoding": "windows-1251", "again": ""})
    assert "Column “Имя”" in again.text
    assert "as Windows-1251" in again.text


def test_gear_and_stat_blocks_keep_what_a_second_list_leaves_out(api, campaign, gail):
    bring(api(gail), (SAMPLES / "talent-lists/armor.csv").read_bytes(), "format=csv")
    bring(api(gail), "Armor,Soak\nBark Mail,8")
    mail = own_entries(gail, GEAR)["bark-mail"]
    assert (mail.soak, mail.cost, mail.description) == (8, 12, "Plates of boiled bark.")

    path = f"/campaigns/{campaign.pk}/stat-block-imports"
    api(gail).post(path, b"Name,HP,Soak\nEel,9,3")
    undo = api(gail).post(path, b"Name,HP\nEel,12\nToad,5").json()["undo"]
    assert sorted((each.block.hp, each.block.soak) for each in campaign.stat_blocks.all()) == [(5, 0), (12, 3)]
    api(gail).post(f"{path}/{undo}/undo")
    assert [each.block.hp for each in campaign.stat_blocks.all()] == [9]


def test_search_ignores_apostrophes_and_sorts_numbers_by_size(api, ann):
    for name in ("Rank 10", "Rank 2"):
        brew(ann, name)
    assert [each["name"] for each in api(ann).get("/talents", {"source": "mine"}).json()["items"]] == [
        "Rank 2",
        "Rank 10",
    ]
    assert api(ann).get("/gear", {"q": "healers kit"}).json()["items"][0]["key"] == "healers-kit"


def test_a_player_sees_their_campaigns_homebrew_on_every_tab(web, campaign, gail, ann, brin):
    ShareFactory(campaign=campaign, owner=gail)
    brew(gail, "Aardvark Nose", requires=["armored"])
    for path in ("/compendium/?q=aardvark", "/compendium/talents/", "/compendium/prerequisites/"):
        assert "Aardvark Nose" in web(ann).get(path).text, path
    assert "Aardvark Nose" not in web(ann).get("/compendium/talents/?campaign=").text


def test_a_file_given_to_the_wrong_importer_says_where_it_goes(api, ann):
    def said(route, name):
        return api(ann).post(route, (SAMPLES / name).read_bytes()).json()["problems"][0]["message"]

    assert said("/talents/import?format=pack", "character-file-v1.json").startswith("This is an Emberwatch character")
    assert said("/characters/import", "emberfall-party-1.json").endswith("Import it under Emberfall.")
    assert said("/emberfall/parties/import", "pack-v1.json").startswith("This is a homebrew pack")
    for name in ("talents.csv", "talents.txt", "talent-lists/headings.md"):
        assert said("/characters/import", name).endswith("is imported under Compendium, My library.")


def test_a_workbook_or_a_pdf_given_as_a_character_says_what_to_do(api, ann):
    def said(data):
        return api(ann).post("/characters/import", data).json()["problems"][0]["message"]

    Workbook().save(workbook := BytesIO())
    assert said(workbook.getvalue()).startswith("This is a workbook. A list of Talents")
    assert said(b"%PDF-1.7") == "This is a PDF, which cannot be imported. Choose the exported .json file."
