"""Sections 2, 4, 5, 7 and 11: Stats, Folk, Callings, gear and levels."""

import pytest

from rules.emberfall.creation import READY_MADE, SPREADS, review, roll_stats, standard_stats
from rules.emberfall.definitions import CALLINGS
from rules.emberfall.gear import GEAR
from rules.values import Refused
from tests.fixtures.emberfall import build_of, figures, party_of, play, refusal

SPREAD = {"might": 2, "grace": 3, "wits": 1, "presence": 0}


def hero(xp=0, **changes):
    plain = {"folk": "emberborn", "stats": SPREAD, "armor": None, "shield": None}
    return review(build_of("hedda", **plain | changes), xp=xp).figures


def test_rolled_stats_cover_every_legal_spread_once():
    rolled = {tuple(dict(roll_stats(lambda _, face=face: face)).values()) for face in range(1, len(SPREADS) + 1)}
    assert len(rolled) == 44
    assert all(sum(spread) == 6 and max(spread) <= 3 for spread in rolled)


@pytest.mark.parametrize("calling", CALLINGS.values(), ids=CALLINGS)
def test_the_standard_spread_puts_three_in_the_main_stat(calling):
    stats = dict(standard_stats(calling.key))
    assert sorted(stats.values()) == [0, 1, 2, 3]
    assert stats[calling.stat] == 3


@pytest.mark.parametrize(
    ("folk", "stat"),
    [("human", "wits"), ("sylvan", "grace"), ("stonekin", "might"), ("wayfolk", "grace"), ("ironblood", "might"),
     ("emberborn", "presence")],
)  # fmt: skip
def test_folk_bonus(folk, stat):
    assert hero(folk=folk, calling="spellbinder").stats == SPREAD | {stat: SPREAD[stat] + 1}


@pytest.mark.parametrize(
    ("calling", "vitality", "second_level", "heavy_light_ranged"),
    [
        ("warden", 18, 26, [2, 1, 1]),
        ("shadow", 14, 20, [0, 2, 2]),
        ("spellbinder", 12, 17, [0, 0, 0]),
        ("oracle", 14, 20, [1, 1, 0]),
        ("hunter", 16, 22, [1, 1, 2]),
        ("berserker", 20, 29, [2, 1, 0]),
    ],
)
def test_calling_sets_vitality_and_training(calling, vitality, second_level, heavy_light_ranged):
    assert [hero(xp, calling=calling).vitality for xp in (0, 150)] == [vitality, second_level]
    weapons = (("staff", 2), ("knife", 3), ("crossbow", 3))
    assert [hero(calling=calling, weapon=key).strike.total - stat for key, stat in weapons] == heavy_light_ranged


def test_a_stonekin_wardens_vitality_at_levels_1_2_and_10():
    assert [figures(party_of("hedda", xp=xp)).vitality for xp in (0, 150, 1350)] == [22, 32, 112]


def test_a_human_spellbinders_energy_and_spell_difficulty():
    assert [figures(party_of("isaude", xp=xp)).energy for xp in (0, 150, 1350)] == [13, 16, 24]
    assert figures(party_of("isaude", xp=1350)).spell_difficulty == 20


def test_a_level_every_150_xp_up_to_ten():
    assert [party_of("pim", xp=xp).level for xp in (149, 150, 1349, 1350, 9000)] == [1, 2, 9, 10, 10]


def test_the_main_stat_rises_at_even_levels_to_five():
    assert [hero(150 * step).stats["might"] for step in range(10)] == [2, 3, 3, 4, 4, 5, 5, 5, 5, 5]


def test_a_level_raises_a_wounded_heros_vitality_with_the_maximum():
    party = play(play(party_of("hedda"), "take_damage", amount=5), "award", xp=150)
    assert figures(party).vitality == 27


def test_guard_at_grace_3_in_each_armour():
    armours = ("padded-coat", "leather-jerkin", "scale-coat", "mail-hauberk", "plate-harness")
    assert [hero(armor=key).guard.total for key in armours] == [12, 13, 14, 14, 15]
    assert [hero(shield=key).guard.total for key in (None, "shield", "tower-shield")] == [11, 12, 13]


def test_thick_hide_works_with_a_shield_but_not_with_armour():
    assert hero(calling="berserker", shield="shield").guard.total == 8 + 3 + 2 + 1
    assert hero(calling="berserker", armor="padded-coat").guard.total == 8 + 3 + 1


def test_the_weapon_table():
    dice = {key: (item.die, item.stat[0]) for key, item in GEAR.items() if item.kind == "weapon"}
    assert dice == {
        "knife": (4, "g"), "staff": (6, "m"), "hand-axe": (6, "m"), "cudgel": (6, "m"), "spear": (6, "m"),
        "short-blade": (6, "g"), "long-blade": (8, "m"), "war-axe": (8, "m"), "war-hammer": (8, "m"),
        "greatblade": (12, "m"), "short-bow": (6, "g"), "long-bow": (8, "g"), "crossbow": (10, "g"),
    }  # fmt: skip


def test_armour_outside_the_calling_or_too_heavy_warns():
    assert hero(calling="shadow", armor="plate-harness").warnings == [
        "Shadows are not trained for the Plate Harness.",
        "The Plate Harness needs Might 3, and this hero has 2.",
    ]


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"stats": SPREAD | {"presence": 1}}, "must total 6, and these total 7"),
        ({"talents": ["lore", "brawl", "notice", "nimble"]}, "starts with 3 Talents"),
        ({"talents": ["lore", "lore"]}, "only once"),
        ({"weapon": "greatblade"}, "takes both hands"),
        ({"weapon": "shield"}, "no weapon called"),
        ({"calling": "shadow"}, "not trained for the Mail Hauberk"),
        ({"spells": ["cinder-dart"]}, "not a spell for Wardens"),
    ],
)
def test_a_hero_against_the_rules_cannot_set_out(changes, sentence):
    with pytest.raises(Refused, match=sentence):
        party_of(build_of("hedda", **changes))


@pytest.mark.parametrize("key", READY_MADE)
def test_ready_made_heroes_are_whole_and_legal(key):
    made = figures(party_of(key))
    assert (made.warnings, made.talent_picks, made.spell_picks) == ([], 0, 0)


def test_the_switches_set_talents_and_gold():
    party = party_of("hedda", talents=4, starting_gold=60)
    assert party.gold == 60
    party = play(party, "pick_talent", member=1, talent="lore")
    assert figures(party).talent_bonus("lore") == 4
    assert "all their starting Talents" in refusal(party, "pick_talent", member=1, talent="notice")
