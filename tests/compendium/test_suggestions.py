import pytest

from compendium.suggestions import suggest_modifiers
from rules.emberwatch.talents.talent import TALENTS, Talent


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("+6 Soak", ["+6 Soak"]),
        ("You gain +6 Soak boxes thanks to your hide.", ["+6 Soak"]),
        ("+2 Fire Resistance and +1 Resistance to Cold.", ["+2 Fire Resistance", "+1 Ice Resistance"]),
        ("Gain +5 maximum HP, but −5 ft. Speed.", ["+5 HP", "−5 ft Speed"]),
        ("+10 feet to jumps; +10 ft swim speed.", ["+10 ft to jumps", "+10 ft swimming"]),
        ("You feel footsteps, and gain +1 Keep on Awareness underground.", ["+1 Keep on Awareness (underground)"]),
        ("When you dive from above, deal +2D damage.", ["+2D on all attacks (when you dive from above)"]),
        ("+1D to Melee attack rolls.", ["+1D on Melee attacks"]),
        ("+1 Brawling Keep.", ["+1 Keep on Brawling attacks"]),
        (
            "+1D on Primacy Control Rolls. +1 Keep on Resources.",
            ["+1D on Primacy Control Rolls", "+1 Keep on Resources"],
        ),
        ("You have one extra Reaction each round.", ["+1 Reaction a round"]),
        ("Take an additional Recovery Action per Rest.", ["+1 Recovery Action a Rest"]),
        ("+3 Soak while you hold a shield.", ["+3 Soak (while you hold a shield)"]),
        ("+1D to Sneak and Burglary.", ["+1D on Sneak", "+1D on Burglary"]),
        ("+2 Fire and Ice Resistance.", ["+2 Fire Resistance", "+2 Ice Resistance"]),
        ("The target's Speed is reduced: -10 Speed", []),
        ("+4 Soak until the end of the scene", []),
        ("+2 HP per level", []),
        ("Once per Rest, regain +5 HP.", []),
        ("An ally beside you gains +2 Soak.", []),
        ("The target takes −2D on attacks.", []),
        ("Roll 1-2 Soak dice, or +200 Soak.", []),
    ],
)
def test_only_a_plainly_stated_bonus_of_ones_own_is_suggested(description, expected):
    talent = Talent(key="x", name="X", description=description)
    assert [modifier.text for modifier in suggest_modifiers(talent)] == expected


def test_a_bonus_that_already_counts_is_not_suggested_again():
    assert suggest_modifiers(TALENTS["armored"]) == []
