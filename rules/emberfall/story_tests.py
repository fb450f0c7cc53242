"""Tests of a Talent or a Stat: each member's bonus, Edge and Burden, and who is best suited."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.emberfall.d20 import Check, reasons
from rules.emberfall.definitions import STATS, TALENTS, StatKey, TalentKey
from rules.emberfall.figures import Figures
from rules.emberfall.party import Party
from rules.values import Value, Whole, refuse


class Trial(Value):
    """A test of a Talent or of a bare Stat, with the circumstances that traits and Knacks care about."""

    subject: TalentKey | StatKey
    difficulty: Annotated[Whole, Field(ge=1, le=40)] = 12
    edge: bool = False
    burden: bool = False
    dark: bool = False
    poison: bool = False
    stranger: bool = False
    weather: bool = False

    @property
    def subject_name(self) -> str:
        return (TALENTS.get(self.subject) or STATS[self.subject]).name

    def check_for(self, figures: Figures) -> Check:
        subject, armor = self.subject, figures.hero.armor
        stat = TALENTS[subject].stat if subject in TALENTS else subject
        emberborn = figures.has("ember-blood")
        return Check(
            bonus=figures.talent_bonus(subject) if subject in TALENTS else figures.stats[subject],
            target=self.difficulty,
            edges=reasons(
                (self.edge, "the situation"),
                (figures.effect("edge"), "a spell or skill"),
                (stat == "might" and figures.effect("fury"), "Fury"),
                (subject == "survival" and not self.weather and figures.has("pathfinder"), "Pathfinder"),
                (self.poison and figures.has("stone-blood"), "Stonekin"),
                (subject == "intimidate" and emberborn, "Emberborn"),
            ),
            burdens=reasons(
                (self.burden, "the situation"),
                (self.dark and not figures.has("nightsight"), "darkness"),
                (subject == "stealth" and armor and armor.noisy, "armour"),
                (subject == "persuade" and self.stranger and emberborn, "Emberborn"),
            ),
        )

    def best_suited(self, party: Party) -> Figures:
        """Return the standing member likeliest to pass; of equals, the one with the higher bonus, then the earlier."""
        if not party.standing:
            refuse("all_down", "Nobody is on their feet to make the test.")

        def fitness(figures: Figures) -> tuple[Fraction, int]:
            check = self.check_for(figures)
            return check.chance, check.bonus

        return max((Figures(party, hero) for hero in party.standing), key=fitness)
