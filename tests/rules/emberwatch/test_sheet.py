from rules.emberwatch.house_rules import HouseRules
from rules.emberwatch.sheet import Sheet
from rules.emberwatch.talents.talent import TALENTS, TakenTalent
from rules.emberwatch.wealth.items import ITEMS, CarriedItem
from tests.fixtures.cast import state_of


def with_talents(name, *keys, **changes):
    return Sheet(state_of(name, talents=tuple(TakenTalent(talent=TALENTS[key]) for key in keys), **changes))


def test_a_figure_carries_its_parts():
    soak = Sheet(state_of("corra")).soak.maximum
    assert (soak.total, soak.arithmetic) == (34, "Fortitude 4 + Heater 12 + Hardened Leather Armor 12 + Armored 6")


def test_movement():
    corra = Sheet(state_of("corra"))
    assert [feet.total for feet in (corra.speed, corra.sprint, corra.swim, *corra.jumps)] == [35, 105, 17, 15, 40, 5]
    assert with_talents("corra", "aquatic").swim.total == 35


def test_armor_adds_a_die_but_no_rank():
    sneak = Sheet(state_of("brin")).skills["sneak"]
    assert (sneak.rank, str(sneak.recipe.pool)) == (4, "5k4")


def test_a_gauntlet_is_its_own_attack():
    corra = Sheet(state_of("corra", items=(CarriedItem(id=1, item=ITEMS["gauntlet"]),)))
    assert [(attack.weapon, str(attack.recipe.pool)) for attack in corra.attacks] == [
        ("unarmed", "6k3"),
        ("gauntlet", "7k3"),
    ]


def test_a_situational_keep_is_a_toggle_with_its_cap():
    for keep, expected in ((3, 4), (6, 6)):
        recipe = with_talents("brin", "arcane-archivist", keeps={"arcana": keep}).skills["arcana"].recipe
        assert (recipe.dice_kept, recipe.with_bonuses(recipe.toggles).dice_kept) == (keep, expected)


def test_a_category_of_resistance_covers_its_subtypes():
    brin = Sheet(state_of("brin"))
    assert [brin.resistance_to(kind).total for kind in ("shadow", "void", "fire")] == [2, 2, 0]


def test_control_follows_the_focus_and_the_house_rules():
    brin, effects = state_of("brin", keeps={"effect:heal": 4}), ["effect:heal", "effect:bind"]
    assert str(Sheet(brin).control("soulsong", effects).pool) == "6k3"
    assert str(Sheet(brin, HouseRules(control_keep="first", magic_rating=3)).control("soulsong", effects).pool) == "7k4"
    assert str(Sheet(brin.but(items=())).control("soulsong", effects).pool) == "4k3"
