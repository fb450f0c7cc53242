import pytest

from rules.emberwatch.magic.components import EFFECTS, FORMS, RANGES
from rules.emberwatch.magic.spells import (
    LASH_KINDS,
    Spell,
    at_potency,
    bind_slowing,
    check_spell,
    clash,
    difficulty,
    form_cost,
    object_difficulty,
)


def spell(**changes):
    return Spell(**{"effects": ["blast"], "form": "ray", "range": "close", "potency": 1} | changes)


def test_the_printed_costs():
    assert {slug: effect.cost for slug, effect in EFFECTS.items()} == {
        **dict.fromkeys(["expose", "force", "temper", "mend"], 2),
        **dict.fromkeys(["blast", "dispel", "structure", "sense", "bind", "shape", "transmute"], 3),
        **dict.fromkeys(["conjure", "heal", "reveal", "obscure", "vigor", "influence", "weave"], 4),
        "summon": 5,
    }
    assert {slug: form.sizes or form.cost for slug, form in FORMS.items()} == {
        **{"self": 1, "touch": 1, "ray": 2, "whisper": 2, "tether": 2, "trail": 2, "sigil": 3, "shell": 4},
        **{"cascade": 6, "line": {20: 3, 40: 4}, "cone": {15: 3, 30: 4}, "burst": {5: 3, 10: 4, 15: 5}},
        **{"zone": {10: 4, 15: 5}, "nova": {10: 4, 15: 5}, "aura": {5: 6, 10: 10}},
    }
    assert list(RANGES) == ["self", "touch", "close", "near", "far", "very-far", "sight", "remote", "unseen"]
    assert [reach.cost for reach in RANGES.values()] == [1, 1, 3, 4, 5, 6, 8, 10, 15]
    assert len(LASH_KINDS) == 8


def test_difficulty_shows_its_arithmetic():
    line = spell(form="line", size=20, potency=2)
    assert difficulty(line) == (12, "Potency 2 × Blast 3 + 20 ft Line 3 + Close 3 = 12")
    assert difficulty(line, {"Arcane Shaping": 5}).total == 17
    burst = spell(effects=["blast", "bind", "expose"], form="burst", size=10, potency=3)
    assert difficulty(burst) == (31, "Potency 3 × (Blast 3 + Bind 3 + Expose 2) + 10 ft Burst 4 + Close 3 = 31")


def test_each_tether_target_is_paid_for():
    assert [form_cost(spell(form="tether", targets=targets)) for targets in (None, 1, 2, 3)] == [2, 2, 5, 9]


def test_bind_rounds_up_to_five_feet():
    assert [bind_slowing(potency) for potency in range(1, 11)] == [5, 10, 10, 15, 15, 20, 25, 25, 30, 30]


@pytest.mark.parametrize(
    ("effect", "potency", "phrases"),
    [
        ("blast", 1, ["1 die of damage"]),
        ("heal", 3, ["3 dice of healing"]),
        ("bind", 4, ["Speed falls by 15 feet", "Lasts 4 rounds"]),
        ("force", 2, ["Moves the target up to 2 yards"]),
        ("temper", 3, ["Raises or lowers the object's Threshold by 6"]),
        ("summon", 4, ["An elemental or guardian that can join a fight", "Serves for 4 minutes"]),
        ("mend", 9, ["Repairs an intricate system of many parts"]),
    ],
)
def test_what_an_effect_does(effect, potency, phrases):
    assert at_potency(EFFECTS[effect], potency) == phrases


def test_every_effect_does_more_at_potency_five_than_at_one():
    for effect in EFFECTS.values():
        assert [] != at_potency(effect, 1) != at_potency(effect, 5)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"effects": []}, "no_effect"),
        ({"effects": ["burn"]}, "unknown_component"),
        ({"range": "ray"}, "unknown_component"),
        ({"effects": ["blast", "blast"]}, "repeated_effect"),
        ({"form": "line"}, "bad_size"),
        ({"form": "line", "size": 30}, "bad_size"),
        ({"size": 20}, "bad_size"),
        ({"targets": 2}, "bad_targets"),
    ],
)
def test_a_malformed_spell_is_refused(changes, code):
    assert check_spell(spell(**changes)).code == code


def test_a_clash_of_form_and_range_only_warns():
    odd = spell(form="self", range="far")
    assert check_spell(odd) is None
    assert clash(odd) == "The Self Form makes little sense at Far Range. Check with the GM."
    assert clash(spell()) is None


def test_object_difficulty():
    assert object_difficulty("Weak", "Weak") == (10, 14)
    assert object_difficulty("Strong", "Moderate") == (20, 25)
    assert object_difficulty("Powerful", "Powerful") == (32, 37)
