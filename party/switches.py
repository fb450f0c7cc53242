"""The house rules with their labels and explanations, for the GM's form."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.emberwatch.house_rules import DEFAULT_RULES


@dataclass(frozen=True)
class Switch:
    key: str
    title: str
    help: str
    # Without options it is a number, and `blank` says what leaving it empty means.
    options: Mapping[str | bool, str] = field(default_factory=dict)
    blank: str = ""

    @property
    def default(self) -> object:
        return getattr(DEFAULT_RULES, self.key)


SWITCHES = {
    "Growth": (
        Switch(
            "spending",
            "When XP is spent",
            "A purchase that needs approval waits on the Table, with its XP held.",
            {
                "between-sessions": "Freely between sessions, and with approval during one",
                "approval": "Always with approval",
                "free": "Always freely",
            },
        ),
        Switch(
            "further_level_xp",
            "XP for each level past 10",
            "The book allows more levels and gives no price. The step from 9 to 10 takes 75.",
            blank="Level 10 is the last",
        ),
        Switch(
            "starter_talents",
            "The unofficial starter Talents",
            "Characters who have taken one keep it either way.",
            {True: "On offer", False: "Not on offer"},
        ),
    ),
    "Combat": (
        Switch(
            "soak_refill",
            "When Soak comes back",
            "Refilling after each fight makes a long day much gentler.",
            {"repair": "By the Repair action at a Rest", "fight-end": "Also when a fight ends"},
        ),
        Switch(
            "resistance",
            "What Resistance adds to a Soak roll",
            "As dice, each point is worth about three and a half times as much.",
            {"flat": "Flat points", "dice": "One die a point"},
        ),
        Switch(
            "defend_lasts",
            "How long Defend lasts",
            "The longer reading helps those who act after the enemies.",
            {"round": "For the rest of the round", "next-turn": "Until the character’s next turn"},
        ),
        Switch(
            "enemy_hits",
            "When a hit lands on an enemy",
            "At once, it Soaks as suggested. Waiting lets the GM choose its boxes, cover and Dodge.",
            {"at-once": "At once", "gm": "When the GM settles it"},
        ),
    ),
    "Magic": (
        Switch(
            "magic_rating",
            "Magic Rating of a focus",
            "The dice that a focus adds to Control Rolls, unless it has a Rating of its own. The book gives no value.",
        ),
        Switch(
            "control_keep",
            "Control Keep with several Effects",
            "Each Effect’s own dice always use its own Keep.",
            {"lowest": "The lowest of their Keeps", "first": "The first Effect’s Keep"},
        ),
        Switch(
            "spell_dice",
            "Spell damage and healing",
            "Summing makes a high Potency much stronger.",
            {"keep": "Potency dice at the Effect’s Keep, with Surge", "sum": "All the Potency dice, summed"},
        ),
        Switch("potency_cap", "Highest Potency", "From 1 to 30.", blank="No cap"),
    ),
}
