import pytest

from rules.emberwatch.book import Book
from rules.emberwatch.combat.squads import Squad
from rules.emberwatch.creation import filling
from rules.emberwatch.creation.advice import advice
from rules.emberwatch.creation.build import Build, TalentPick
from rules.emberwatch.creation.checks import review
from rules.emberwatch.creation.outlook import NEEDS, fair_foe, lacking, met_by, outlook
from rules.emberwatch.creation.ready_made import READY_MADE
from rules.emberwatch.creation.roles import ROLES
from rules.emberwatch.forecast.tuning import typical_party
from rules.emberwatch.magic.casting import quote
from rules.emberwatch.sheet import Sheet
from tests.rules.emberwatch.creation.test_drafting import BOOK, BRIN, CORRA, seeded


def sheet_of(build, book=BOOK):
    return Sheet(review(build, book).character)


def assert_ready_to_play(build, book=BOOK):
    sheet = sheet_of(build, book)
    assert review(build, book).problems == ()
    assert advice(build, sheet) == []
    assert sheet.hp.current >= 15
    assert sheet.character.pending.total == 0
    assert any(one.carried and one.carried.in_use and one.recipe.dice_rolled >= 5 for one in sheet.attacks)
    assert len(build.spells) in ((2, 3) if build.magic_ranks else (0,))
    assert all(quote(sheet, spell).lash_chance <= 0.3 for spell in build.spells)


@pytest.mark.parametrize("book", [BOOK, Book()], ids=["with starter Talents", "book alone"])
@pytest.mark.parametrize("role", ROLES)
def test_every_role_gives_whole_and_varied_characters(role, book):
    builds = [filling.guided_build(ROLES[role], book, seeded(seed)) for seed in range(5)]
    for build in builds:
        assert_ready_to_play(build, book)
        assert bool(build.magic_ranks) == ROLES[role].casts
        assert len(build.weapons) + bool(build.shield) == 2
        assert list(build.instincts.values()).count(4) == 1
        assert set(met_by(ROLES[role], list(NEEDS))).isdisjoint(lacking([sheet_of(build, book).character]))
    assert len({str(sorted(build.spread.items())) for build in builds}) == 5


@pytest.mark.parametrize("key", READY_MADE)
def test_ready_made_characters_are_whole(key):
    assert_ready_to_play(READY_MADE[key].build)


def test_the_animal_and_the_drive_are_followed():
    build = filling.guided_build(ROLES["envoy"], BOOK, seeded(1), species="Bear", drive="protection")
    assert build.size == "large"
    assert "bear" in BOOK.talents[build.talents[0].talent].suits
    assert [key for key, points in build.instincts.items() if points == 4] == ["protection"]


@pytest.mark.parametrize("method, field", [("preset", "spread"), ("advanced", "ranks")])
def test_filling_builds_towards_a_magic_skill_or_a_weapon(method, field):
    for seed in range(5):
        fox = filling.fill_all(Build(species="Fox", method=method, **{field: {"primacy": 4}}), BOOK, seeded(seed))
        assert_ready_to_play(fox)
        assert fox.spells[0].effects == ("blast",)
        archer = filling.fill_all(Build(method=method, weapons=("bow",)), BOOK, seeded(seed))
        assert_ready_to_play(archer)
        assert archer.rank("ranged") == 4


@pytest.mark.parametrize(
    "build, code",
    [
        (CORRA.but(ranks=CORRA.ranks | {"fortitude": 1}), "fragile"),
        (CORRA.but(armor=None), "no_armor"),
        (CORRA.but(weapons=("wand",)), "untrained_weapon"),
        (CORRA.but(weapons=("axe",)), "stowed_shield"),
        (CORRA.but(talents=(TalentPick(talent="adrenaline-surge"),)), "no_tokens"),
        (BRIN.but(weapons=("dagger", "wand")), "stowed_focus"),
        (BRIN.but(components=("effect:heal",)), "no_spell"),
        (BRIN.but(spells=READY_MADE["oriel"].build.spells), "uncastable_spell"),
    ],
)
def test_a_self_defeating_build_is_advised_and_stays_legal(build, code):
    assert code in {one.code for one in advice(build, sheet_of(build))}
    assert review(build, BOOK).problems == ()


def test_the_outlook_tells_a_fighter_from_a_medium():
    corra, brin = outlook(sheet_of(CORRA)), outlook(sheet_of(BRIN))
    assert corra.damage_a_round > brin.damage_a_round
    assert corra.rounds_survived > brin.rounds_survived > 1
    assert {each.skill for each in brin.best} == {"awareness", "sneak", "wildcraft"}
    assert lacking([sheet_of(CORRA).character, sheet_of(BRIN).character]) == ("talking", "locks and traps")


@pytest.mark.parametrize("level", [1, 7])
def test_one_of_the_outlooks_foes_for_each_character_is_a_fair_fight(level):
    assert typical_party(level).forecast([Squad(block=fair_foe(level), count=4)], 400).danger == "fair"


def test_the_foe_grows_with_the_character_up_to_the_bestiarys_top():
    assert outlook(sheet_of(CORRA.but(earned_xp=400))).foe == fair_foe(10) == fair_foe(14) != fair_foe(1)
