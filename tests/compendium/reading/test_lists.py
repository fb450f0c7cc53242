"""Lists as GMs really keep them: Markdown, other headings, HTML, odd workbooks and encodings, gear and stat blocks."""

import io

import pytest
from openpyxl import Workbook

from compendium.reading import Options, read_talents
from compendium.reading.columns import UnclearColumns
from tests.factories import SAMPLES

LISTS = SAMPLES / "talent-lists"
BOTH = [("Reed Walker", ("species", "passive")), ("Mud Sling", ("action",))]
WADES = "You cross bog and shallows at your full Speed."


def read(text, format="text", **options):
    return read_talents(text if isinstance(text, bytes) else text.encode(), format, Options(**options))


@pytest.mark.parametrize("name", ["bullets.md", "headings.md", "table.md", "other-columns.csv", "html-cells.csv"])
@pytest.mark.parametrize("encoding, line_end", [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_each_sample_gives_its_two_talents(name, encoding, line_end):
    data = (LISTS / name).read_text().replace("\n", line_end).encode(encoding)
    talents = read(data, "csv" if name.endswith("csv") else "text").talents
    assert [(each.name, each.types) for each in talents] == BOTH
    assert talents[0].description == WADES
    assert talents[1].requires == (("Reed Walker",) if name == "headings.md" else ())


def test_an_index_table_and_its_headings_give_each_talent_once():
    talents = read((LISTS / "index-first.markdown").read_bytes()).talents
    assert [(each.name, each.types, each.requires) for each in talents] == [
        ("Reed Walker", (), ()),
        ("Mud Sling", (), ("Reed Walker",)),
    ]
    assert talents[0].description == WADES


@pytest.mark.parametrize(
    "text",
    [
        "1. **Dash** (Action): Run far.\n2. **Duck** (Reaction; requires Dash): Get down.",
        "**Dash**\nAction\nRun far.\n**Duck**\nReaction\nRequires: Dash\nGet down.",
        "• Dash (Action): Run far.\n• Duck (Reaction): Get down. Requires: Dash.",
        "## Moves\n\n**Dash** — *Action* — Run far.\n\n**Duck** — *Reaction* — Get down. Requires: [[Dash]]",
        "---\ntitle: Ours\n---\n# Moves\n## 1. Dash [Action]\nRun\nfar.\n## Duck\n- **Type:** Reaction\n"
        "### Prerequisites\nDash\n### Benefit\nGet down.",
        "# Talents\n\nDash\nAction\nRun far.\n\nDuck\nReaction\nRequires: Dash\nGet down.",
        "\x1b[32mDash\x1b[0m\nAction\nRun far.\n\nDuck\nReaction\nRequires: Dash\nGet \x1b[1;31mdown\x1b[0m.",
        "Feat\tCategory\tPrerequisite\tBenefit\nDash\tAction\t-\tRun far.\nDuck\tReaction\tDash\tGet down.",
    ],
)
def test_notes_and_chat_read_alike(text):
    assert [(each.name, each.types, each.description, each.requires) for each in read(text).talents] == [
        ("Dash", ("action",), "Run far.", ()),
        ("Duck", ("reaction",), "Get down.", ("Dash",)),
    ]


def test_bold_words_and_bullets_under_a_heading_stay_in_its_description():
    [talent] = read("## Alert\nYou gain these:\n\n**Quick.** Go first.\n\n- Never surprised.").talents
    assert talent.description == "You gain these:\n\nQuick. Go first.\n- Never surprised."


@pytest.mark.parametrize(
    "bullet",
    ["Raise Might by 1 (to at most 6).", "Raise a skill by 1. (Once).", "When you Dodge (or Defend), step 5 feet."],
)
def test_brackets_in_a_bullets_sentence_do_not_make_it_a_talent(bullet):
    talents = read(f"## 1. Hardy\n* {bullet}\n* You never tire.\n\n## 2. Spry\n* {bullet}").talents
    assert [(each.name, each.description) for each in talents] == [
        ("Hardy", f"- {bullet}\n- You never tire."),
        ("Spry", f"- {bullet}"),
    ]


def test_a_corrected_name_reaches_those_that_need_it_and_a_mistyped_type_is_told():
    text = "Name,Type,Requires\nRoll,Action,Dahs\nDahs,Action,\nLeap,Action,Roll or Dahs"
    reading = read(text, "csv", corrections={"Dahs": {"name": "Dash", "types": "Action, Reactoin"}})
    assert [each.requires for each in reading.talents] == [("Dash",), (), ("Roll or Dash",)]
    assert "“Reactoin” is not a type, and is left out." in [each.reason for each in reading.doubts]


@pytest.mark.parametrize("delimiter", "\t,;")
def test_a_copied_cell_may_start_with_a_quotation(delimiter):
    rows = [("Name", "Description"), ("Rally", '"Hold the line!" Allies gain +1D.'), ("Duck", '"Low,\nand ""fast""."')]
    talents = read("\n".join(map(delimiter.join, rows))).talents
    assert [each.description for each in talents] == ['"Hold the line!" Allies gain +1D.', 'Low,\nand "fast".']


def test_columns_that_we_do_not_know_can_be_named():
    text = "Nom;Genre;Effet\nDash;Action;Run while HP <5 & you can."
    with pytest.raises(UnclearColumns) as refused:
        read(text, "csv")
    assert refused.value.headings == ["Nom", "Genre", "Effet"]
    [talent] = read(text, "csv", columns={"Nom": "name", "Genre": "types", "Effet": "description"}).talents
    assert (talent.name, talent.types, talent.description) == ("Dash", ("action",), "Run while HP <5 & you can.")


def test_an_encoding_that_is_a_guess_is_named_and_can_be_chosen():
    data = "Name,Type\nŻelazna,Passive".encode("cp1250")
    guessed, chosen = read(data, "csv"), read(data, "csv", encoding="windows-1250")
    assert (guessed.encoding, chosen.talents[0].name) == ("windows-1252", "Żelazna")
    assert read("Name,Type\nŻelazna,Passive", "csv").encoding == ""


def test_merged_cells_reach_their_rows_and_an_unworked_formula_is_remarked_on():
    book, file = Workbook(), io.BytesIO()
    for row in [("Name", "Type", "Description"), ("Dash", "Action", "Run."), ("Leap", None, '="Ju"&"mp."')]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(file)
    reading = read(file.getvalue(), "xlsx")
    assert [each.types for each in reading.talents] == [("action",), ("action",)]
    assert any(each.text == "Cell C3" and "no stored value" in each.reason for each in reading.doubts)


def test_an_armor_list_is_gear():
    reading = read((LISTS / "armor.csv").read_bytes(), "csv")
    assert reading.talents == []
    assert [(each.name, each.kind, each.soak, each.cost) for each in reading.gear] == [
        ("Bark Mail", "armor", 7, 12),
        ("Reed Buckler", "shield", 3, 6),
    ]


def test_a_weapon_list_has_its_numbers_and_a_bad_row_is_named():
    reading = read(
        'Weapon,Damage,Keep,Cost,Attributes\nGaff,3D,4,12–14,"2H, Reach"\nSling,2,3,8,Range 60\nOar,big,3,4,', "csv"
    )
    assert [each.facts for each in reading.gear] == [["3D, Keep 4", "2H", "Reach"], ["2D, Keep 3", "Range 60 ft"]]
    assert [(each.skill, each.max_cost) for each in reading.gear] == [("melee", 14), ("ranged", None)]
    assert [(each.place, each.reason) for each in reading.unplaced] == [
        ("Row 4", "Its dice must be a whole number, not “big”.")
    ]


def test_a_list_with_hp_is_of_stat_blocks():
    text = "Creature\tHP\tSoak\tPool\tAttacks\tResistances\n"
    text += "Eel\t18\t4\t5k3\tBite 6k3; Jolt: 4k3 lightning, ranged\tCold +2"
    [eel] = read(text).stat_blocks
    assert (eel.hp, eel.soak, eel.dice, dict(eel.resistances)) == (18, 4, 5, {"ice": 2})
    assert [(each.name, each.dice, each.damage_type, each.ranged) for each in eel.attacks] == [
        ("Bite", 6, "physical", False),
        ("Jolt", 4, "lightning", True),
    ]
