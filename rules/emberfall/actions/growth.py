"""Experience and gold from the story, and the picks that levels bring."""

from typing import Annotated, Literal

from pydantic import Field

from rules.emberfall.actions.base import Order, Ordered
from rules.emberfall.definitions import TALENTS, Id, Key, TalentKey, look_up
from rules.emberfall.figures import Figures
from rules.emberfall.party import Party
from rules.values import Dice, Line, Whole, refuse


class GrowthOrder(Order):
    def resolve(self, party: Party, dice: Dice) -> "Grew":
        return Grew.model_validate({"order": self, "text": self.describe(party)})


class Award(GrowthOrder):
    type: Literal["award"] = "award"
    xp: Annotated[Whole, Field(ge=0, le=10_000)] = 0
    gold: Annotated[Whole, Field(ge=0, le=100_000)] = 0
    reason: Line = ""

    def check(self, party: Party) -> None:
        if not self.xp and not self.gold:
            refuse("nothing", "Enter some XP or some gold.")

    def describe(self, party: Party) -> str:
        gains = " and ".join(f"{amount} {unit}" for amount, unit in ((self.xp, "XP"), (self.gold, "gold")) if amount)
        level = self.carry_out(party).level
        reached = f", reaching level {level}" if level > party.level else ""
        return f"Gained {gains}{reached}" + (f": {self.reason}" if self.reason else "")

    def carry_out(self, party: Party) -> Party:
        return party.but(xp=party.xp + self.xp, gold=party.gold + self.gold)


class Pay(GrowthOrder):
    """Pay gold that the story takes: a toll, a bribe or a theft."""

    type: Literal["pay"] = "pay"
    gold: Annotated[Whole, Field(ge=1, le=100_000)]
    reason: Line = ""

    def check(self, party: Party) -> None:
        party.require_gold(self.gold)

    def describe(self, party: Party) -> str:
        return f"Paid {self.gold} gold" + (f": {self.reason}" if self.reason else "")

    def carry_out(self, party: Party) -> Party:
        return party.but(gold=party.gold - self.gold)


class LearnSpell(GrowthOrder):
    type: Literal["learn_spell"] = "learn_spell"
    member: Id
    spell: Key

    def check(self, party: Party) -> None:
        figures, spell = Figures(party, party.member(self.member)), look_up(party.spells, self.spell, "spell")
        if barrier := figures.spell_barrier(spell):
            refuse("out_of_reach", barrier)
        if self.spell in figures.spells:
            refuse("known", f"{figures.hero.name} knows {spell.name} already.")
        if not figures.spell_picks:
            refuse("no_picks", f"{figures.hero.name} has no room for another spell at this level.")

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} learns {party.spells[self.spell].name}"

    def carry_out(self, party: Party) -> Party:
        hero = party.member(self.member)
        return party.with_member(hero.but(spells=(*hero.spells, self.spell)))


class ForgetSpell(GrowthOrder):
    type: Literal["forget_spell"] = "forget_spell"
    member: Id
    spell: Key

    def check(self, party: Party) -> None:
        party.require_peace("change spells")
        spell, hero = look_up(party.spells, self.spell, "spell"), party.member(self.member)
        if self.spell not in hero.spells:
            refuse("unknown_spell", f"{spell.name} is not among the spells that {hero.name} chose.")

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} gives up {party.spells[self.spell].name}"

    def carry_out(self, party: Party) -> Party:
        hero = party.member(self.member)
        return party.with_member(hero.but(spells=tuple(key for key in hero.spells if key != self.spell)))


class PickTalent(GrowthOrder):
    """Pick a Talent for a member who has not yet chosen all of their starting Talents."""

    type: Literal["pick_talent"] = "pick_talent"
    member: Id
    talent: TalentKey

    def check(self, party: Party) -> None:
        hero = party.member(self.member)
        if hero.has_talent(self.talent):
            refuse("known", f"{hero.name} has {TALENTS[self.talent].name} already.")
        if not Figures(party, hero).talent_picks:
            refuse("no_picks", f"{hero.name} has all their starting Talents. More come from training.")

    def describe(self, party: Party) -> str:
        return f"{party.member(self.member).name} picks {TALENTS[self.talent].name}"

    def carry_out(self, party: Party) -> Party:
        hero = party.member(self.member)
        return party.with_member(hero.but(talents=(*hero.talents, self.talent)))


class Grew(Ordered):
    type: Literal["grew"] = "grew"
    kind = "growth"
    order: Annotated[Award | Pay | LearnSpell | ForgetSpell | PickTalent, Field(discriminator="type")]
